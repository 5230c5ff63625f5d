import * as vscode from "vscode";
import { DidChangeConfigurationNotification, ExecuteCommandRequest, LanguageClient } from "vscode-languageclient/node";

interface Module {
  entryPoint: string;
  text: string;
}

interface Permutation {
  index: number;
  label: string;
  origin: string;
  isCurrent: boolean;
}

const listingScheme = "hlslc-spirv";

let client: LanguageClient | undefined;

/** The SPIR-V listings that are open, as read-only documents. */
class Listings implements vscode.TextDocumentContentProvider {
  private readonly texts = new Map<string, string>();
  private readonly changes = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changes.event;

  provideTextDocumentContent(uri: vscode.Uri): string | undefined {
    return this.texts.get(uri.toString());
  }

  async show(source: vscode.Uri, module: Module): Promise<void> {
    const uri = vscode.Uri.from({ scheme: listingScheme, path: `${source.path}.${module.entryPoint}.spvasm` });
    this.texts.set(uri.toString(), module.text);
    this.changes.fire(uri);
    await vscode.window.showTextDocument(uri, { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true });
  }

  forget(uri: vscode.Uri): void {
    this.texts.delete(uri.toString());
  }
}

function serverSettings(): { flags: string[] } {
  return { flags: vscode.workspace.getConfiguration("hlslc").get("flags", []) };
}

async function start(context: vscode.ExtensionContext): Promise<void> {
  const command = vscode.workspace.getConfiguration("hlslc").get("path", "hlslc");
  // Windows looks for a program in the current folder first, so that must not be the workspace.
  const server = { command, args: ["lsp"], options: { cwd: context.extensionPath } };
  const starting = new LanguageClient("hlslc", "hlslc", server, {
    documentSelector: ["file", "untitled"].map((scheme) => ({ scheme, language: "hlsl" })),
    initializationOptions: serverSettings,
  });
  try {
    await starting.start();
    client = starting;
  } catch {
    void vscode.window.showErrorMessage(`Cannot run '${command} lsp'. Put hlslc on the path, or set hlslc.path.`);
  }
}

async function stop(): Promise<void> {
  const stopping = client;
  client = undefined;
  if (stopping?.isRunning()) await stopping.dispose();
}

/** Runs one of the server's commands at the editor's cursor. */
async function ask<Answer>(editor: vscode.TextEditor, command: string, more: object = {}): Promise<Answer> {
  if (!client) throw new Error("hlslc is not running");
  const cursor = client.code2ProtocolConverter.asTextDocumentPositionParams(editor.document, editor.selection.active);
  return (await client.sendRequest(ExecuteCommandRequest.type, {
    command,
    arguments: [{ ...cursor, ...more }],
  })) as Answer;
}

async function choosePermutation(editor: vscode.TextEditor): Promise<void> {
  const permutations = await ask<Permutation[]>(editor, "hlslc.permutations");
  const items = permutations.map(({ index, label, origin, isCurrent }) => ({
    index,
    label: isCurrent ? `$(check) ${label}` : label,
    description: origin ? vscode.workspace.asRelativePath(origin) : "",
  }));
  const chosen = await vscode.window.showQuickPick(items, { placeHolder: "Check this file as" });
  if (chosen) await ask(editor, "hlslc.usePermutation", { index: chosen.index });
}

function editorCommand(name: string, run: (editor: vscode.TextEditor) => Promise<void>): vscode.Disposable {
  return vscode.commands.registerCommand(name, async () => {
    try {
      if (vscode.window.activeTextEditor) await run(vscode.window.activeTextEditor);
    } catch (error) {
      void vscode.window.showErrorMessage(error instanceof Error ? error.message : String(error));
    }
  });
}

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const listings = new Listings();
  const restart = async (): Promise<void> => {
    await stop();
    await start(context);
  };
  context.subscriptions.push(
    vscode.workspace.registerTextDocumentContentProvider(listingScheme, listings),
    vscode.workspace.onDidCloseTextDocument((document) => {
      listings.forget(document.uri);
    }),
    vscode.workspace.onDidChangeConfiguration(async (event) => {
      if (event.affectsConfiguration("hlslc.path")) await restart();
      if (!event.affectsConfiguration("hlslc.flags")) return;
      await client?.sendNotification(DidChangeConfigurationNotification.type, { settings: { hlslc: serverSettings() } });
    }),
    editorCommand("hlslc.showSpirv", async (editor) => {
      await listings.show(editor.document.uri, await ask<Module>(editor, "hlslc.spirv"));
    }),
    editorCommand("hlslc.choosePermutation", choosePermutation),
    vscode.commands.registerCommand("hlslc.restart", restart),
  );
  await start(context);
}

export async function deactivate(): Promise<void> {
  await stop();
}
