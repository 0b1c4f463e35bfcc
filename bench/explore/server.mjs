import { Client } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { sageBin } from '../measure.mjs'

/** Gives `work` a function that calls a tool of a new `sage mcp`, and returns the answer's text. */
export async function withServer(cwd, work) {
  const client = new Client({ name: 'bench', version: '0.0.0' })
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [sageBin, 'mcp'], cwd }),
  )

  try {
    return await work(async (name, args) => {
      const { content, isError } = await client.callTool({ name, arguments: args })
      if (isError) throw new Error(`${name} failed: ${content[0].text}`)
      return content[0].text
    })
  } finally {
    await client.close()
  }
}
