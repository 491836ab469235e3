// A parser of bash that takes what the Go library mvdan.cc/sh takes, and keeps only what the reader of lines needs.

const KEYWORD =
  /(?:if|then|elif|else|fi|while|until|for|select|in|do|done|case|esac|function|time|coproc|let|declare|local|export|readonly|typeset|nameref|[{}]|!(?!\([^)])|\[\[|\]\])(?=[ \t\r\n&|;()]|[<>](?!\()|$)/y
const PLAIN_COMMAND = /[\w./:@%+,=~ -]+(?=$|[\n;|]|&&)/y
const LONGEST_TOKEN = 128
const REDIRECT = /(?:\d+|\{[A-Za-z_]\w*\})?(?:<<<|<<-|<<|<>|<&|>>|>&|>\||[<>](?!\())|&>>?/y
const BARE = /[^ \t\r\n&|;()<>`"'$\\?*+@![]+|[?*+@!](?!\([^)])|\\[^\n]?/y
const ARITHMETIC_OPERATOR = /(?:\*\*|<<|>>|[-+*/%&|^<>=!])=|\*\*|<<|>>|&&|\|\||[-+*/%&|^<>=,]/y

/** @type {(kind: string, children?: Syntax[], text?: string) => Syntax} */
const syntax = (kind, children = [], text = '') => ({ kind, children, text })

/** @type {(text: string, at: number, token: RegExp | string) => string} */
function tokenAt(text, at, token) {
  if (typeof token === 'string') return text.startsWith(token, at) ? token : ''
  token.lastIndex = at
  return token.test(text) ? text.slice(at, token.lastIndex) : ''
}

/**
 * Gives the statements of a script, and throws if it does not parse.
 * @type {(text: string, depth?: number) => Syntax[]}
 */
export function parseBash(text, depth = 0) {
  const parser = new BashParser(text.replaceAll('\0', '').replaceAll('\r\n', '\n'), depth)
  const statements = parser.list()
  parser.need(parser.at === parser.text.length && parser.heredocs.length === 0)
  return statements
}

class BashParser {
  at = 0
  /** @type {Syntax[]} Their bodies follow the next line break. */
  heredocs = []

  /** @param {string} text @param {number} depth */
  constructor(text, depth) {
    this.text = text
    this.depth = depth
    this.hasJoins = text.includes('\\\n')
  }

  /** @type {<T>(value: T) => Exclude<T, false | 0 | '' | null | undefined>} */
  need(value) {
    if (!value) throw new SyntaxError('it does not parse')
    return /** @type {Value} */ (value)
  }

  /** @type {<T>(value: T, end: unknown) => T} */
  endedBy(value, end) {
    this.need(end)
    return value
  }

  /**
   * Gives the token that comes next. A backslash may join two lines in the middle of it.
   * @param {RegExp | string} token
   */
  peek(token) {
    if (!this.hasJoins) return tokenAt(this.text, this.at, token)
    const ahead = this.text.slice(this.at, this.at + LONGEST_TOKEN).replace(/\\[^]/g, (pair) => (pair === '\\\n' ? '' : pair))
    return tokenAt(ahead, 0, token)
  }

  /** @param {RegExp | string} token */
  take(token) {
    const text = this.peek(token)
    if (!this.hasJoins) this.at += text.length
    else for (let i = 0; i < text.length; i++, this.at++) while (this.takeRaw('\\\n'));
    return text
  }

  /** @param {RegExp | string} token It may be long, or have a backslash in it. */
  takeRaw(token) {
    const text = tokenAt(this.text, this.at, token)
    this.at += text.length
    return text
  }

  /** @type {<T>(read: () => T) => T} */
  deeper(read) {
    this.need(++this.depth < 600)
    const value = read()
    this.depth--
    return value
  }

  blanks() {
    while (' \t\r\\#'.includes(this.text[this.at] ?? '\n') && this.takeRaw(/[ \t\r]+|\\\n|#[^\n]*/y));
  }

  lines() {
    let found = false
    for (this.blanks(); this.take('\n'); this.blanks()) {
      found = true
      for (const redirect of this.heredocs.splice(0)) this.heredoc(redirect)
    }
    return found
  }

  /** @param {string} word */
  keyword(word) {
    this.blanks()
    return this.peek(KEYWORD) === word && this.take(KEYWORD)
  }

  /** @param {string[]} ends */
  list(...ends) {
    const statements = []
    for (let isEnded = true; ; isEnded = this.take(/;(?![;&])|&/y) !== '') {
      if (this.lines()) isEnded = true
      if (this.at === this.text.length || this.peek(/\)|;[;&]/y) || (ends.length > 0 && ends.includes(this.peek(KEYWORD))))
        return statements
      this.need(isEnded)
      statements.push(this.andOr())
    }
  }

  /** @param {string} end @param {string[]} others They may end it too, and are left unread. */
  body(end, ...others) {
    const statements = this.list(end, ...others)
    this.need(statements.length > 0 && (others.length > 0 || this.keyword(end)))
    return statements
  }

  /** @param {RegExp} operator @param {() => Syntax | undefined} read */
  chain(operator, read) {
    let statement = read()
    for (let found; statement && (this.blanks(), (found = this.take(operator)));) {
      this.lines()
      if (statement.command?.kind !== 'chain' || statement.children.length > 0)
        statement = { ...syntax('statement'), command: syntax('chain', [statement]) }
      statement.command?.children.push({ ...this.need(read()), text: found })
    }
    return statement
  }

  /** @returns {Syntax} */
  andOr() {
    const negated = () => {
      const isNegated = this.keyword('!')
      const statement = this.pipeline()
      return isNegated ? statement && { ...statement, isNegated: true } : statement
    }
    return this.need(this.chain(/&&|\|\|/y, negated))
  }

  /** @returns {Syntax | undefined} */
  pipeline() {
    return this.chain(/\|&|\|(?!\|)/y, () => this.deeper(() => this.statement()))
  }

  /** @returns {Syntax | undefined} Its children are its redirects. */
  statement() {
    const statement = syntax('statement')
    statement.command = this.plainCall()
    if (statement.command) return statement
    while (this.redirect(statement));
    const hasRedirects = statement.children.length > 0
    statement.command = this.compound() ?? this.call(statement)
    this.need(!hasRedirects || !statement.command || statement.command.kind === 'call')
    while (this.redirect(statement));
    return statement.command || hasRedirects ? statement : undefined
  }

  /** Most commands are nothing but words, which this reads in one go. */
  plainCall() {
    const text = tokenAt(this.text, this.at, PLAIN_COMMAND)
    const words = text.split(' ').filter(Boolean)
    if (!words[0] || words[0].includes('=') || tokenAt(words[0], 0, KEYWORD)) return undefined
    this.at += text.length
    const children = words.map((word) => syntax('word', [syntax('bare', [], word)]))
    return syntax('call', children)
  }

  /** @returns {Syntax | undefined} */
  compound() {
    if (this.take('((')) return syntax('group', this.arithmetic('))'))
    if (this.peek(/\(\)(?!\s*\{)/y)) return this.definition()
    if (this.take('(')) {
      const { children } = this.substitution()
      this.need(children.length > 0)
      return syntax('subshell', children)
    }
    const word = this.peek(KEYWORD)
    if (word === '' || word === 'in' || word === 'else') return undefined
    this.take(KEYWORD)
    switch (word) {
      case '{':
        return syntax('group', this.body('}'))
      case 'if':
        return this.conditional()
      case 'while':
      case 'until':
        return syntax('while', [syntax('group', this.body('do')), ...this.body('done')])
      case 'for':
      case 'select':
        return this.loop(word === 'for')
      case 'case':
        return this.cases()
      case '[[':
        return this.endedBy(syntax('group', this.test()), this.keyword(']]'))
      case 'let':
        return this.sums()
      case 'function':
        this.blanks()
        this.need(this.take(/[^\s&|;()<>`"'$]+(?=[ \t]*(?:[(\n#]|\{\s))/y) || this.take(/[^\s&|;()<>`"'$]+(?=[ \t]+\{)/y))
        return this.definition()
      case 'time':
      case 'coproc':
        this.blanks()
        this.take(word === 'time' ? /-p(?![^\s&|;])/y : /\w+(?=[ \t]+(?:\{\s|\())/y)
        return syntax('group', [this.pipeline() ?? this.need(word === 'time' && syntax('group'))])
    }
    this.need(/^(?:declare|local|export|readonly|typeset|nameref)$/.test(word))
    return this.declaration(word)
  }

  conditional() {
    const children = []
    do children.push(this.body('then'), this.body('fi', 'elif', 'else'))
    while (this.keyword('elif'))
    if (this.keyword('else')) children.push(this.body('fi'))
    else this.need(this.keyword('fi'))
    return syntax(
      'if',
      children.map((body) => syntax('group', body)),
    )
  }

  /** @param {boolean} isFor */
  loop(isFor) {
    this.blanks()
    const over = syntax('group')
    if (isFor && this.take('((')) {
      over.children = [';', ';', '))'].flatMap((end) => this.arithmetic(end, true))
      this.blanks()
      this.take(';')
    } else {
      Object.assign(over, { kind: 'items', text: this.need(this.bare()) })
      this.blanks()
      if (!this.take(';') && (this.lines(), this.keyword('in'))) {
        for (let word; (word = this.word());) over.children.push(word)
        this.need(this.take(/;(?![;&])/y) || this.peek(/\n/y))
      }
    }
    this.lines()
    if (isFor && this.keyword('{')) return syntax('for', [over, ...this.body('}')])
    this.need(this.keyword('do'))
    return syntax('for', [over, ...this.body('done')])
  }

  cases() {
    const children = [[this.need(this.word())]]
    this.lines()
    this.need(this.keyword('in'))
    for (this.lines(); this.peek(KEYWORD) !== 'esac'; this.lines()) {
      this.take('(')
      do children.push([this.need(this.word())])
      while (this.take('|'))
      this.need(this.take(')'))
      children.push(this.list('esac'))
      if (!this.take(/;;&?|;&/y)) break
    }
    this.need(this.keyword('esac'))
    return syntax('group', children.flat())
  }

  /** @returns {Syntax[]} The words of [[ ]]. */
  test() {
    const words = []
    do {
      for (this.lines(); this.keyword('!');) this.lines()
      if (this.take('(')) {
        words.push(this.deeper(() => this.test()))
        this.need(this.take(')'))
      } else {
        const isUnary = this.take(/-[a-hknopr-xzGLNORS](?=[\s<>();&|])/y)
        this.need(isUnary || this.peek(KEYWORD) !== ']]')
        words.push([this.need(this.word())])
        this.lines()
        const operator = !isUnary && this.take(/(?:=~|[=!]?=|-(?:nt|ot|ef|eq|ne|le|ge|lt|gt))(?=\s)|[<>]/y)
        if (operator) words.push(operator === '=~' ? this.regex() : [this.need(this.word())])
      }
      this.lines()
    } while (this.take(/&&|\|\|/y))
    return words.flat()
  }

  regex() {
    this.blanks()
    /** @type {Syntax[]} */
    const parts = []
    const start = this.at
    for (let depth = 0; !this.peek(depth > 0 ? /$/y : /[\s;&<>)]/y) && this.at < this.text.length;) {
      const part = this.special()
      const text = part ? '' : this.takeRaw(/\\?[^]/y)
      if (part) parts.push(part)
      depth += text === '(' ? 1 : text === ')' ? -1 : 0
    }
    this.need(this.at > start)
    return parts
  }

  /** Reads the sums of let, which have no spaces in them. */
  sums() {
    const parts = []
    for (this.blanks(); !this.peek(/[\n;&|)<>]/y) && this.at < this.text.length; this.blanks()) parts.push(this.sum(true))
    this.need(parts.length > 0)
    return syntax('group', parts.flat())
  }

  /** @param {string} end @param {boolean} [mayBeEmpty] */
  arithmetic(end, mayBeEmpty) {
    this.take(/\s+/y)
    const parts = mayBeEmpty && this.text.startsWith(end, this.at) ? [] : this.sum()
    this.need(this.take(end))
    return parts
  }

  /** @param {boolean} [isCompact] @returns {Syntax[]} */
  sum(isCompact) {
    const words = []
    const spaces = () => isCompact || this.takeRaw(/(?:\s|\\\n)+/y)
    for (let choices = 0; ;) {
      do spaces()
      while (this.take(/[-+!~]/y))
      if (this.take('(')) {
        words.push(this.deeper(() => this.arithmetic(')')))
      } else {
        const start = this.at
        words.push(this.parts(/[^-+!~*/%()^<>:=,?|&;[\]}\s`"'$\\]+|\\./y))
        this.need(this.at > start && !words.at(-1)?.some(({ kind, text }) => kind === 'bare' && text.includes('.')))
        if (this.take('[')) words.push(this.deeper(() => this.index()))
      }
      spaces()
      if (this.take(/\+\+|--/y)) spaces()
      if (this.take('?')) choices++
      else if (choices > 0 && this.take(':')) choices--
      else if (!this.take(ARITHMETIC_OPERATOR)) return this.endedBy(words.flat(), choices === 0)
    }
  }

  index() {
    return this.take(/[*@]\]/y) ? [] : this.arithmetic(']')
  }

  definition() {
    this.take(/[ \t\r]*\([ \t\r]*\)/y)
    this.lines()
    return syntax('group', [this.andOr()])
  }

  /** @param {string} variant */
  declaration(variant) {
    const declaration = syntax('declaration', [], variant)
    for (this.blanks(); !this.peek(REDIRECT); this.blanks()) {
      this.need(this.peek(/[A-Za-z_]\w*(?:\+?=|\[)/y) || !this.peek(/[^\s&|;()<>`"'$={[]+=/y))
      const assign = this.assignment(false) ?? this.word()
      if (!assign) break
      declaration.children.push(assign)
    }
    return declaration
  }

  /** @param {boolean} needsValue @returns {Syntax | undefined} Its first child is its value. */
  assignment(needsValue) {
    const name = this.take(/[A-Za-z_]\w*(?=\+?=|\[)/y)
    if (!name) return undefined
    const index = this.take('[') ? this.index() : undefined
    const sign = this.take(/\+?=/y)
    this.need(sign || (!needsValue && !this.peek(/[^\s&|;)]/y)))
    const isArray = this.take('(') !== ''
    const assign = syntax(sign ? 'assignment' : 'name', [syntax('word', isArray ? [] : this.parts()), ...(index ?? [])], name)
    for (isArray && this.lines(); isArray && !this.take(')'); this.lines()) {
      const hasKey = this.take('[') && assign.children.push(...this.index()) && this.need(this.take('='))
      assign.children.push(this.word() ?? this.need(hasKey && syntax('word')))
    }
    return { ...assign, isPlain: sign === '=' && !index && !isArray, isList: isArray || Boolean(index) }
  }

  /** @param {Syntax} statement @returns {Syntax | undefined} */
  call(statement) {
    const call = syntax('call')
    let words = 0
    for (;;) {
      if (this.redirect(statement)) continue
      const child = (words === 0 ? this.assignment(true) : undefined) ?? this.word()
      if (!child) break
      if (child.kind === 'word') words++
      call.children.push(child)
      const isName =
        call.children.length === 1 && child.kind === 'word' && child.children.length === 1 && child.children[0]?.kind === 'bare'
      if (isName && this.peek(/\([ \t\r]*\)/y)) return this.definition()
    }
    this.need(words === 0 || !call.children.some((child) => child.isList))
    return call.children.length > 0 ? call : undefined
  }

  /** @param {Syntax} statement */
  redirect(statement) {
    this.blanks()
    const operator = this.take(REDIRECT).replace(/^[^<>&]+/, '')
    if (!operator) return false
    const redirect = syntax('redirect', [this.need(this.word())], operator)
    if (operator === '<<' || operator === '<<-') this.heredocs.push(redirect)
    statement.children.push(redirect)
    return true
  }

  /** @param {Syntax} redirect It gets the body as its second child. */
  heredoc(redirect) {
    const parts = redirect.children[0]?.children ?? []
    /** @type {(part: Syntax) => string} */
    const textOf = (part) =>
      part.kind === 'double'
        ? part.children.map(textOf).join('')
        : part.kind === 'bare'
          ? part.text.replace(/\\(.)/g, '$1')
          : this.need(['single', 'escapes', 'group'].includes(part.kind)) && part.text
    const end = parts.map(textOf).join('')
    // The Go library goes by the word's last part.
    const isQuoted = parts.slice(-1).some(({ kind, text }) => (kind !== 'bare' && kind !== 'group') || text.includes('\\'))
    const body = syntax('double')
    for (;;) {
      const line = tokenAt(this.text, this.at, /[^\n]*/y)
      if ((redirect.text === '<<-' ? line.replace(/^\t+/, '') : line) === end) break
      if (isQuoted) body.children.push(syntax('single', [], this.takeRaw(line)))
      else body.children.push(...this.quoted(/[^`$\\\n]+|\\[^\n]?/y))
      // The Go library also ends it where its word follows an expansion on the same line.
      const last = body.children.at(-1)
      const isJoined = this.text.startsWith('\\\n', this.at - end.length - 2)
      if (last?.kind === 'bare' && last.text === end && !isJoined && (body.children.at(-2)?.kind ?? 'bare') !== 'bare') {
        body.children.pop()
        break
      }
      body.children.push(syntax(isQuoted ? 'single' : 'bare', [], this.need(this.take('\n'))))
    }
    this.takeRaw(/[^\n]*\n?/y)
    redirect.children.push(body)
  }

  /** Reads a word, and the blanks around it. */
  word() {
    this.blanks()
    const parts = this.parts()
    this.blanks()
    return parts.length > 0 ? syntax('word', parts) : undefined
  }

  /** @param {RegExp} [plain] */
  bare(plain) {
    let text = plain ? '' : this.take('[')
    for (;;) {
      if (this.takeRaw('\\\n')) continue
      const more = this.takeRaw(plain ?? BARE) || (!plain && /^[[{]/.test(text) ? this.take('[') : '')
      if (!more) return text
      text += more
    }
  }

  /**
   * @param {RegExp} [plain] What stands for itself, outside an ordinary word.
   * @param {() => Syntax | undefined} readOther Reads a part that does not. @returns {Syntax[]}
   */
  parts(plain, readOther = () => this.special() ?? (plain ? undefined : this.pattern())) {
    const parts = []
    for (;;) {
      const text = this.bare(plain)
      const part = text ? syntax('bare', [], text) : readOther()
      if (!part) return parts
      parts.push(part)
    }
  }

  /** @param {RegExp} plain */
  quoted(plain) {
    return this.parts(plain, () => this.expansion(true))
  }

  /** @returns {Syntax | undefined} It is <(…) or a pattern such as !(a|b). */
  pattern() {
    if (this.take(/[<>]\(/y)) return { ...this.substitution(), kind: 'process' }
    if (!this.take(/[?*+@!]\(/y)) return undefined
    for (let depth = 1; depth > 0;) depth += this.need(this.takeRaw(/[^()]*[()]/y)).endsWith('(') ? 1 : -1
    return syntax('group')
  }

  /** @returns {Syntax | undefined} */
  special() {
    if (this.take("$'")) {
      const start = this.at
      while (!this.takeRaw("'")) this.need(this.takeRaw(/[^'\\]+|\\[^]/y))
      return syntax('escapes', [], this.text.slice(start, this.at - 1))
    }
    if (this.peek(/'/y)) return syntax('single', [], this.need(this.takeRaw(/'[^']*'/y)).slice(1, -1))
    if (!this.take(/\$?"/y)) return this.expansion(false)
    const parts = this.deeper(() => this.quoted(/[^"`$\\]+|\\[^\n]/y))
    return this.endedBy(syntax('double', parts), this.take('"'))
  }

  /** @param {boolean} inQuotes @returns {Syntax | undefined} */
  expansion(inQuotes) {
    if (this.take('`')) return syntax('output', this.backquoted(inQuotes))
    if (!this.take('$')) return undefined
    if (this.take('((')) return this.deeper(() => syntax('group', this.arithmetic('))')))
    if (this.take('[')) return this.deeper(() => syntax('group', this.arithmetic(']')))
    if (this.take('(')) return this.substitution()
    if (this.take(/\{[\s|]/y)) return this.endedBy(syntax('output', this.list('}')), this.take('}'))
    if (this.take('{')) return this.deeper(() => this.parameter())
    const name = this.take(/[A-Za-z_]\w*|[\d@*#!$?-]/y)
    return name ? { ...syntax('variable', [], name), isPlain: true } : syntax('bare', [], '$')
  }

  /** @param {boolean} inQuotes */
  backquoted(inQuotes) {
    for (let start = this.at, tries = 0; ; tries++) {
      while (!this.takeRaw('`')) this.need(this.takeRaw(/[^`\\]+|\\[^]/y))
      const script = this.text.slice(start, this.at - 1).replace(inQuotes ? /\\([$`\\"])/g : /\\([$`\\])/g, '$1')
      try {
        // The Go library reads ]] and a backquote as one word, and takes none in single quotes for the end.
        this.need(!/[\s)]\]\]$/.test(script) || !/(?:^|[;&|(!{\n]|\b(?:if|then|else|while|do|time)\s)\s*\[\[[\s(]/.test(script))
        return parseBash(script, this.depth + 1)
      } catch (error) {
        if (tries > 2 || script.split("'").length % 2 > 0) throw error
      }
    }
  }

  substitution() {
    const outer = this.heredocs.splice(0)
    const statements = this.list()
    this.heredocs.unshift(...outer)
    return this.endedBy(syntax('output', statements), this.take(')'))
  }

  parameter() {
    const prefix = this.take(/#(?=[\w@*#!$]|[?-]\})|!(?=[\w@*#!$?-])/y)
    const name = this.need(this.take(/[A-Za-z_]\w*|\d+|[@*#!$?-]/y))
    const hasIndex = /^[A-Za-z_]/.test(name) && this.take('[')
    const children = hasIndex ? this.index() : []
    const isPlain = !prefix && !hasIndex && this.peek(/\}/y) !== ''
    this.need(prefix !== '#' || this.peek(/\}/y))
    if (this.take(/:?[-+?=]|[%#^,/]/y)) {
      children.push(...this.parts(/[^}`"'$\\]+|\\[^\n]/y))
    } else if (this.take(':')) {
      if (!this.peek(/:/y)) children.push(...this.sum())
      if (this.take(':')) children.push(...this.sum())
    } else {
      this.take(prefix === '!' ? /@[akuAEKLPUQ]?|\*/y : /@[akuAEKLPUQ]/y)
    }
    return this.endedBy({ ...syntax('variable', children, name), isPlain }, this.take('}'))
  }
}
