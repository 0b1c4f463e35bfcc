/**
 * The names of the stable methods that the standard library's types have themselves, as of
 * Rust 1.96. Such a method wins over a project's trait method of the same name.
 */
const NAMES = `
  abs abs_diff abs_sub accept accessed acos acosh add add_extension addr advance advance_slices
  align align_offset align_to align_to_mut alternate ancestors and and_modify and_then append arg
  args array array_windows as_array as_array_of_cells as_bytes as_bytes_mut as_bytes_with_nul
  as_c_str as_chunks as_chunks_mut as_chunks_unchecked as_chunks_unchecked_mut as_deref
  as_deref_mut as_encoded_bytes as_flattened as_flattened_mut as_micros as_millis as_mut
  as_mut_array as_mut_os_str as_mut_os_string as_mut_ptr as_mut_ptr_range as_mut_slice
  as_mut_slices as_mut_str as_mut_unchecked as_mut_vec as_nanos as_os_str as_path as_pin_mut
  as_pin_ref as_ptr as_ptr_range as_rchunks as_rchunks_mut as_ref as_ref_unchecked as_secs
  as_secs_f32 as_secs_f64 as_slice as_slice_of_cells as_slices as_str asin asinh assume_init
  assume_init_drop assume_init_mut assume_init_read assume_init_ref atan atan2 atanh back back_mut
  binary_search binary_search_by binary_search_by_key bind borrow borrow_mut borrowing_sub
  break_ok break_value broadcast buffer byte_add byte_offset byte_offset_from
  byte_offset_from_unsigned byte_sub bytes call_once call_once_force caller canonicalize capacity
  capture carrying_add carrying_mul carrying_mul_add cast cast_const cast_mut cast_signed
  cast_unsigned cbrt ceil ceil_char_boundary char_indices chars checked_abs checked_add
  checked_add_signed checked_add_unsigned checked_div checked_div_euclid checked_duration_since
  checked_ilog checked_ilog10 checked_ilog2 checked_isqrt checked_mul checked_neg
  checked_next_multiple_of checked_next_power_of_two checked_pow checked_rem checked_rem_euclid
  checked_shl checked_shr checked_signed_diff checked_sub checked_sub_signed checked_sub_unsigned
  chunk_by chunk_by_mut chunks chunks_exact chunks_exact_mut chunks_mut clamp classify clear
  clear_poison clone clone_from_slice cloned code column compare_and_swap compare_exchange
  compare_exchange_weak components concat connect connect_timeout contains contains_key
  continue_ok continue_value copied copy_from copy_from_nonoverlapping copy_from_slice copy_to
  copy_to_nonoverlapping copy_within copysign cos cosh count_bytes count_ones count_zeros create
  create_new created current_dir dangling dangling_ptr data debug_list debug_map debug_set
  debug_struct debug_tuple decode_utf16 decrement_strong_count dedup dedup_by dedup_by_key
  difference disabled display div_ceil div_duration_f32 div_duration_f64 div_euclid div_f32
  div_f64 downcast downcast_mut downcast_ref downgrade drain drop drop_in_place duration
  duration_since each_mut each_ref elapsed element_offset encode_utf16 encode_utf8 end ends_with
  entries entry env env_clear env_remove envs eq_ignore_ascii_case err error error_len
  escape_ascii escape_debug escape_default escape_unicode exists exp exp2 exp_m1 expect expect_err
  expose_provenance extend extend_from_slice extend_from_within extend_packed extension extract_if
  fetch_add fetch_and fetch_byte_add fetch_byte_sub fetch_max fetch_min fetch_nand fetch_not
  fetch_or fetch_ptr_add fetch_ptr_sub fetch_sub fetch_update fetch_xor field file file_as_c_str
  file_name file_prefix file_stem file_type fill fill_with filter filter_map find finish
  finish_non_exhaustive first first_chunk first_chunk_mut first_entry first_key_value first_mut
  flags flatten floor floor_char_boundary flowinfo for_value force force_capture force_mut fract
  from_be from_be_bytes from_bits from_bytes_until_nul from_bytes_with_nul
  from_bytes_with_nul_unchecked from_digit from_encoded_bytes_unchecked from_hours from_le
  from_le_bytes from_micros from_millis from_mins from_mut from_nanos from_nanos_u128
  from_ne_bytes from_octets from_ptr from_raw from_raw_os_error from_raw_parts from_ref from_secs
  from_secs_f32 from_secs_f64 from_segments from_size_align from_size_align_unchecked
  from_str_radix from_u32 from_u32_unchecked from_utf16 from_utf16_lossy from_utf8 from_utf8_lossy
  from_utf8_mut from_utf8_unchecked from_utf8_unchecked_mut from_vec_unchecked from_vec_with_nul
  from_vec_with_nul_unchecked from_waker front front_mut get get_args get_current_dir
  get_disjoint_mut get_disjoint_unchecked_mut get_envs get_key_value get_mut get_or_init
  get_or_insert get_or_insert_default get_or_insert_with get_program get_ref get_unchecked
  get_unchecked_mut has_root hasher hypot id ilog ilog10 ilog2 incoming increment_strong_count
  inherit insert insert_entry insert_mut insert_str inspect inspect_err intersection
  into_boxed_bytes into_boxed_c_str into_boxed_os_str into_boxed_path into_boxed_slice
  into_boxed_str into_bytes into_bytes_with_nul into_c_string into_cstring into_encoded_bytes
  into_error into_flattened into_inner into_inner_unchecked into_key into_keys into_mut
  into_os_string into_owned into_parts into_path_buf into_pin into_raw into_raw_parts into_ref
  into_remainder into_slice into_sorted_vec into_string into_values into_vec invalid ip is
  is_absolute is_aligned is_alphabetic is_alphanumeric is_ascii is_ascii_alphabetic
  is_ascii_alphanumeric is_ascii_control is_ascii_digit is_ascii_graphic is_ascii_hexdigit
  is_ascii_lowercase is_ascii_punctuation is_ascii_uppercase is_ascii_whitespace is_break
  is_broadcast is_char_boundary is_completed is_continue is_control is_digit is_dir is_disjoint
  is_documentation is_empty is_eq is_err is_err_and is_file is_finished is_finite is_ge is_gt
  is_infinite is_ipv4 is_ipv6 is_le is_leader is_link_local is_loopback is_lowercase is_lt
  is_multicast is_multiple_of is_nan is_ne is_negative is_none is_none_or is_normal is_null
  is_numeric is_ok is_ok_and is_pending is_poisoned is_positive is_power_of_two is_private
  is_ready is_relative is_sign_negative is_sign_positive is_some is_some_and is_sorted
  is_sorted_by is_sorted_by_key is_subnormal is_subset is_superset is_symlink
  is_unicast_link_local is_unique_local is_unspecified is_uppercase is_verbatim is_whitespace
  is_zero isqrt iter iter_mut join join_multicast_v4 join_multicast_v6 key keys kill kind last
  last_chunk last_chunk_mut last_entry last_key_value last_mut last_os_error leading_ones
  leading_zeros leak leave_multicast_v4 leave_multicast_v6 len len_utf16 len_utf8 limit line lines
  lines_any ln ln_1p load local_addr location lock lock_shared log log10 log2 make_ascii_lowercase
  make_ascii_uppercase make_contiguous make_mut map map_addr map_break map_continue map_err map_ok
  map_or map_or_else map_split map_unchecked map_unchecked_mut match_indices matches max max_value
  message metadata midpoint min min_value modified mul_add mul_f32 mul_f64 multicast_loop_v4
  multicast_loop_v6 multicast_ttl_v4 name new new_cyclic new_unchecked new_uninit new_uninit_slice
  new_with_keys new_zeroed new_zeroed_slice next_down next_if next_if_eq next_if_map
  next_if_map_mut next_multiple_of next_power_of_two next_up nodelay noop notify_all notify_one
  now nul_position null octets of offset offset_from offset_from_unsigned ok ok_or ok_or_else
  only_v6 open options or or_default or_else or_insert or_insert_with or_insert_with_key other
  output overflowing_abs overflowing_add overflowing_add_signed overflowing_add_unsigned
  overflowing_div overflowing_div_euclid overflowing_mul overflowing_neg overflowing_pow
  overflowing_rem overflowing_rem_euclid overflowing_shl overflowing_shr overflowing_sub
  overflowing_sub_signed overflowing_sub_unsigned pad pad_integral pad_to_align parent parse
  partition_point path payload payload_as_str peek peek_from peek_mut peer_addr permissions pin
  piped pop pop_back pop_back_if pop_first pop_front pop_front_if pop_if pop_last port position
  pow powf powi precision ptr_eq push push_back push_back_mut push_front push_front_mut push_mut
  push_str range range_mut raw_get raw_os_error rchunks rchunks_exact rchunks_exact_mut
  rchunks_mut read read_dir read_line read_link read_timeout read_unaligned read_volatile readonly
  recip recursive recv recv_from recv_timeout rem_euclid remainder remove remove_entry repeat
  repeat_packed replace replace_range replace_with replacen reserve reserve_exact resize
  resize_with retain retain_mut reverse reverse_bits rfind rmatch_indices rmatches rotate_left
  rotate_right round round_ties_even rsplit rsplit_mut rsplit_once rsplit_terminator rsplitn
  rsplitn_mut saturating_abs saturating_add saturating_add_signed saturating_add_unsigned
  saturating_div saturating_duration_since saturating_mul saturating_neg saturating_pow
  saturating_sub saturating_sub_signed saturating_sub_unsigned scope_id seek_relative segments
  select_nth_unstable select_nth_unstable_by select_nth_unstable_by_key send send_to set
  set_accessed set_broadcast set_extension set_file_name set_flowinfo set_ip set_len set_limit
  set_modified set_multicast_loop_v4 set_multicast_loop_v6 set_multicast_ttl_v4 set_nodelay
  set_nonblocking set_only_v6 set_permissions set_port set_position set_read_timeout set_readonly
  set_scope_id set_times set_ttl set_write_timeout shrink_to shrink_to_fit shutdown
  sign_aware_zero_pad sign_minus sign_plus signum sin sin_cos sinh size slice_from_raw_parts
  slice_mut_unchecked slice_unchecked sort sort_by sort_by_cached_key sort_by_key sort_unstable
  sort_unstable_by sort_unstable_by_key spare_capacity_mut spawn spawn_scoped spawn_unchecked
  splice split split_ascii_whitespace split_at split_at_checked split_at_mut split_at_mut_checked
  split_at_mut_unchecked split_at_unchecked split_first split_first_chunk split_first_chunk_mut
  split_first_mut split_inclusive split_inclusive_mut split_last split_last_chunk
  split_last_chunk_mut split_last_mut split_mut split_off split_off_first split_off_first_mut
  split_off_last split_off_last_mut split_off_mut split_once split_terminator split_whitespace
  splitn splitn_mut sqrt stack_size start starts_with static_mut static_ref status stderr stdin
  stdout store strict_abs strict_add strict_add_signed strict_add_unsigned strict_div
  strict_div_euclid strict_mul strict_neg strict_pow strict_rem strict_rem_euclid strict_shl
  strict_shr strict_sub strict_sub_signed strict_sub_unsigned strip_prefix strip_suffix
  strong_count sub subsec_micros subsec_millis subsec_nanos success swap swap_bytes swap_remove
  swap_remove_back swap_remove_front swap_with_slice symlink_metadata symmetric_difference
  sync_all sync_data take take_error take_if tan tanh then then_some then_with thread timed_out
  to_ascii_lowercase to_ascii_uppercase to_be to_be_bytes to_bits to_bytes to_bytes_with_nul
  to_canonical to_degrees to_digit to_int_unchecked to_ipv4 to_ipv4_mapped to_ipv6_compatible
  to_ipv6_mapped to_le to_le_bytes to_lowercase to_mut to_ne_bytes to_os_string to_path_buf
  to_radians to_str to_string_lossy to_uppercase to_vec total_cmp trailing_ones trailing_zeros
  transpose trim trim_ascii trim_ascii_end trim_ascii_start trim_end trim_end_matches trim_left
  trim_left_matches trim_matches trim_right trim_right_matches trim_start trim_start_matches trunc
  truncate try_borrow try_borrow_mut try_borrow_unguarded try_clone try_exists try_from_secs_f32
  try_from_secs_f64 try_iter try_lock try_lock_shared try_read try_recv try_reserve
  try_reserve_exact try_send try_unwrap try_update try_wait try_with try_write ttl unbounded_shl
  unbounded_shr unchecked_add unchecked_mul unchecked_neg unchecked_shl unchecked_shr
  unchecked_sub uninit union unlock unpaired_surrogate unpark unsigned_abs unwrap unwrap_err
  unwrap_err_unchecked unwrap_or unwrap_or_clone unwrap_or_default unwrap_or_else unwrap_unchecked
  unzip update upgrade utf8_chunks utf8_error valid valid_up_to value values values_mut vtable
  wait wait_force wait_timeout wait_timeout_ms wait_timeout_while wait_while wait_with_output wake
  wake_by_ref waker weak_count width will_wake windows with with_added_extension with_addr
  with_borrow with_borrow_mut with_capacity with_capacity_and_hasher with_exposed_provenance
  with_extension with_file_name with_hasher without_provenance wrapping_abs wrapping_add
  wrapping_add_signed wrapping_add_unsigned wrapping_byte_add wrapping_byte_offset
  wrapping_byte_sub wrapping_div wrapping_div_euclid wrapping_mul wrapping_neg wrapping_offset
  wrapping_pow wrapping_rem wrapping_rem_euclid wrapping_shl wrapping_shr wrapping_sub
  wrapping_sub_signed wrapping_sub_unsigned write write_bytes write_clone_of_slice
  write_copy_of_slice write_fmt write_str write_timeout write_unaligned write_volatile xor zeroed
  zip
`

let names: Set<string> | undefined

export function isStdMethod(name: string): boolean {
  return (names ??= new Set(NAMES.trim().split(/\s+/))).has(name)
}
