// @sage marker crate::io
// @sage marker crate::io::Disk

/**
 * Replaces a file atomically, so that no reader ever sees half of it. Creates its folders.
 * @sage crate::io::Disk::write
 */
export async function replaceFile(path: string, content: string | Uint8Array): Promise<void> {
  const { writeFile } = await import('atomically')
  await writeFile(path, content, { fsync: false })
}
