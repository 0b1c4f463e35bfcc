const MOST_MEGABYTES = 32

export type TraceFile = { readonly name: string } & ({ text: string } | { refusal: string })

export async function readTraceFile(file: File): Promise<TraceFile> {
  const { name, size } = file
  if (size > MOST_MEGABYTES * 1e6) {
    return { name, refusal: `It is over ${MOST_MEGABYTES} MB. \`sage replay\` can check it.` }
  }

  // Unlike `file.text()`, this heeds a byte-order mark, such as that of PowerShell's UTF-16.
  const reader = new FileReader()
  return new Promise((resolve) => {
    reader.onload = () => resolve({ name, text: reader.result as string })
    reader.onerror = () => resolve({ name, refusal: 'The browser could not read it.' })
    reader.readAsText(file)
  })
}
