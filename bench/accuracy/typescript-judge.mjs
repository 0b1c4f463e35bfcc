// Asks the TypeScript compiler where the callee of each call in a project is declared.
import { readdirSync, readFileSync } from 'node:fs'
import { join, relative } from 'node:path'

/**
 * A site's targets are the declarations of the called name, of what that name is a plain alias
 * of, and of the signature that the compiler chose. Calling a parameter has no target, so an edge
 * there is wrong. A name that the compiler cannot place, as on `any`, gets no verdict.
 */
export function judgeCalls(ts, root) {
  const files = readdirSync(root, { recursive: true })
    .filter((file) => /\.[cm]?[jt]sx?$/.test(file))
    .map((file) => join(root, file))

  const { name } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'))
  const program = ts.createProgram(files, {
    target: ts.ScriptTarget.ESNext,
    module: ts.ModuleKind.ESNext,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
    // Sources that import their own package by name mean themselves, not the built copy.
    paths: { [name]: [join(root, 'src')], [`${name}/*`]: [join(root, 'src/*')] },
    jsx: ts.JsxEmit.Preserve,
    allowJs: true,
    strict: true,
    noEmit: true,
    types: [],
  })

  const judge = new Judge(ts, program.getTypeChecker(), root, new Set(files))
  return files.flatMap((file) => judge.sitesIn(program.getSourceFile(file)))
}

class Judge {
  constructor(ts, checker, root, files) {
    Object.assign(this, { ts, checker, root, files })
  }

  sitesIn(source) {
    const sites = []
    const visit = (node) => {
      const name = this.calledName(node)
      const targets = name && this.targetsOf(node, name)
      if (targets) sites.push({ ...this.placeOf(name), targets })
      this.ts.forEachChild(node, visit)
    }

    visit(source)
    return sites
  }

  calledName(node) {
    const { ts } = this
    if (ts.isCallExpression(node) || ts.isNewExpression(node)) return this.nameIn(node.expression)
    if (ts.isTaggedTemplateExpression(node)) return this.nameIn(node.tag)
    if (ts.isDecorator(node)) return this.nameIn(node.expression)
    return ts.isJsxOpeningLikeElement(node) ? this.nameIn(node.tagName) : undefined
  }

  nameIn(expression) {
    const { ts } = this
    const node = ts.skipOuterExpressions(expression)
    if (ts.isPropertyAccessExpression(node)) return node.name
    if (ts.isIdentifier(node) || node.kind === ts.SyntaxKind.SuperKeyword) return node

    const key = ts.isElementAccessExpression(node) ? node.argumentExpression : undefined
    return key && ts.isStringLiteralLike(key) ? key : undefined
  }

  targetsOf(call, name) {
    const declarations = this.declarationsOf(this.checker.getSymbolAtLocation(name))
    if (declarations.length === 0 && name.kind !== this.ts.SyntaxKind.SuperKeyword) return undefined
    if (declarations.length > 0 && declarations.every((each) => this.isReceived(each))) return []

    const all = new Set(declarations)
    for (const declaration of all) {
      for (const aliased of this.declarationsOf(this.aliasedBy(declaration))) all.add(aliased)
    }

    // A library's method stays outside, even where its type is a signature of the project.
    if (declarations.length === 0 || declarations.some((each) => this.isInProject(each))) {
      const signature = this.checker.getResolvedSignature(call)?.declaration
      const overloads = signature?.symbol?.declarations ?? []
      for (const declaration of overloads) all.add(declaration)
    }

    return [...all]
      .filter((declaration) => this.isInProject(declaration))
      .map((declaration) => this.placeOf(this.ts.getNameOfDeclaration(declaration) ?? declaration))
      .map(({ file, line }) => ({ file, line }))
  }

  declarationsOf(symbol) {
    const isAlias = symbol && symbol.flags & this.ts.SymbolFlags.Alias
    return (isAlias ? this.checker.getAliasedSymbol(symbol) : symbol)?.declarations ?? []
  }

  /** The symbol `b` behind `const a = b`, `{ a: b }`, `{ b }` or `const { b } = object`. */
  aliasedBy(declaration) {
    const { ts, checker } = this

    if (ts.isShorthandPropertyAssignment(declaration)) {
      return checker.getShorthandAssignmentValueSymbol(declaration)
    }
    if (ts.isBindingElement(declaration) && ts.isObjectBindingPattern(declaration.parent)) {
      const key = declaration.propertyName ?? declaration.name
      return checker.getTypeAtLocation(declaration.parent).getProperty(key.getText())
    }

    const name = declaration.initializer && this.nameIn(declaration.initializer)
    return name && checker.getSymbolAtLocation(name)
  }

  /** A parameter, a loop variable or a `catch` binding. */
  isReceived(declaration) {
    const { ts } = this
    const root = ts.getRootDeclaration(declaration)
    if (ts.isParameter(root)) return !ts.isParameterPropertyDeclaration(root, root.parent)
    if (!ts.isVariableDeclaration(root)) return false
    return ts.isCatchClause(root.parent) || ts.isForOfStatement(root.parent.parent)
  }

  isInProject(node) {
    return this.files.has(node.getSourceFile().fileName)
  }

  placeOf(node) {
    const source = node.getSourceFile()
    const { line, character } = source.getLineAndCharacterOfPosition(node.getStart())
    return { file: relative(this.root, source.fileName), line: line + 1, column: character + 1 }
  }
}
