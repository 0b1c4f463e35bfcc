import { Writable } from 'node:stream'
import { SETTINGS_FILES } from '@unplugin-sage/core/project'
import { TextDocument } from 'vscode-languageserver-textdocument'
import {
  type Connection,
  createConnection,
  DidChangeWatchedFilesNotification,
  FileChangeType,
  type InitializeParams,
  type InitializeResult,
  RegistrationRequest,
  TextDocuments,
  TextDocumentSyncKind,
} from 'vscode-languageserver/node'
import { tuneEngineFor } from '../engine.ts'
import { version } from '../version.ts'
import { declareCapabilities } from './capabilities.ts'
import { DiagnosticPublisher } from './diagnostics.ts'
import type { Server } from './feature.ts'
import { FEATURES } from './features.ts'
import { createRouter } from './router.ts'
import { Workspace } from './workspace.ts'

/** Serves an editor on standard input and output. The process lives until the editor ends it. */
export function serveEditor(): void {
  // Optimizing does not pay within one check, but over many keystrokes it does.
  tuneEngineFor('long')
  const connection = createConnection(process.stdin, takeStandardOutput())
  const workspace = new Workspace({
    onSettled: () => publisher.publish(),
    onError: (error) => connection.console.error(error.stack ?? error.message),
  })
  const publisher = new DiagnosticPublisher(connection, workspace)

  const documents = new TextDocuments(TextDocument)
  documents.onDidChangeContent(({ document }) => workspace.edit(document))
  documents.onDidClose(({ document }) => workspace.close(document.uri))
  documents.listen(connection)

  connection.onInitialize((params) => initialize(connection, workspace, params))
  connection.onDidChangeWatchedFiles(({ changes }) =>
    workspace.noteChanges(
      changes.map(({ uri }) => uri),
      changes.some(({ type }) => type !== FileChangeType.Changed),
    ),
  )
  // For tests and scripts: it is answered once the diagnostics of every edit so far have been sent.
  connection.onRequest('sage/settled', () => workspace.exact())
  connection.onShutdown(() => workspace.shutDown())
  connection.listen()
}

/** A settings file is code, and whatever it printed would break the protocol. */
function takeStandardOutput(): Writable {
  const write = process.stdout.write.bind(process.stdout)
  process.stdout.write = process.stderr.write.bind(process.stderr)
  return new Writable({ write: (chunk: Buffer, _, done) => void write(chunk, done) })
}

function initialize(
  connection: Connection,
  workspace: Workspace,
  { capabilities: client, workspaceFolders, rootUri }: InitializeParams,
): InitializeResult {
  const server: Server = { connection, client, workspace, on: createRouter(connection, workspace) }
  const declared = FEATURES.map((feature) => feature(server))
  const { capabilities, registrations } = declareCapabilities(declared, client)
  if (client.workspace?.didChangeWatchedFiles?.dynamicRegistration) {
    // Each project watches its own files. These are the ones that may begin a new project.
    const globs = ['*.sage', ...SETTINGS_FILES]
    const watchers = globs.map((glob) => ({ globPattern: `**/${glob}` }))
    const { method } = DidChangeWatchedFilesNotification
    registrations.push({ id: method, method, registerOptions: { watchers } })
  }

  const urisOf = (folders: { uri: string }[]): string[] => folders.map(({ uri }) => uri)
  connection.onInitialized(() => {
    if (registrations.length > 0) {
      connection
        .sendRequest(RegistrationRequest.type, { registrations })
        .catch((error: Error) => connection.console.error(error.message))
    }
    if (client.workspace?.workspaceFolders) {
      connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) =>
        workspace.changeFolders(urisOf(added), urisOf(removed)),
      )
    }
    workspace.changeFolders(urisOf(workspaceFolders ?? (rootUri ? [{ uri: rootUri }] : [])))
  })

  return {
    serverInfo: { name: 'unplugin-sage', version },
    capabilities: {
      ...capabilities,
      textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental },
      workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
    },
  }
}
