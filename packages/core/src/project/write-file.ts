/** Replaces a file atomically, so that no reader ever sees half of it. Creates its folders. */
export async function replaceFile(path: string, content: string | Uint8Array): Promise<void> {
  const { writeFile } = await import('atomically')
  await writeFile(path, content, { fsync: false })
}
