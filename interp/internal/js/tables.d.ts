// The compiler writes this module from Go's tables; see tables.go.

/** The rows of programs.txt, one on each line. */
export const PROGRAMS: string
export const CMDLETS: string
export const COMMON_PARAMETERS: string
export const POWERSHELL_TOKENS: Record<string, RegExp>
export const WINDOWS_FOLDERS: Record<string, string>
export const PARAMETER: RegExp
export const SLASH_SWITCH: RegExp
export const NO_FILE_PATH: RegExp
export const LOADS_VARIABLES: RegExp
export const WEB_PARAMETER: RegExp
export const CMD_TOKEN: RegExp
export const CMD_PREFIX: RegExp
export const CMD_SWITCH: RegExp
export const CMD_PART: RegExp
export const SCRIPT_PARAMETER: RegExp
export const FOLDER_VARIABLES: Record<string, string>
export const STEERS_PROGRAMS: RegExp
export const SPLIT_OPERATOR: RegExp
export const CODE_HOME: RegExp
export const CODE_DELETION: RegExp
export const CODE_COMMAND: RegExp
export const CODE_USES: { before: RegExp; after: RegExp; access: number }[]
export const USING_FLAG: RegExp
export const LEFT_OUT_PATH: RegExp
export const REBUILT_FOLDERS: string[]
export const OUTPUT_FOLDERS: string[]
export const BUILD_FILES: string[]
export const NARROWING_TEST: RegExp
export const VARIABLE_USE: RegExp
export const QUERY_NOISE: RegExp
export const QUERY_OPENING: RegExp
export const SHELL_URL: RegExp
export const NOT_A_FILE: RegExp
export const PATH_NAME: RegExp
export const SOURCE_NAME: RegExp
export const TARGET_NAME: RegExp
export const READING_TOOL: RegExp
export const WRITING_TOOL: RegExp
export const REMOVING_TOOL: RegExp
export const COST_EVENTS: string[]
export const TOOL_URL: RegExp
export const SHELL_TOOL: RegExp
export const COMMAND_NAME: RegExp
export const SCRIPT_NAME: RegExp
export const SHELL_LANGUAGE: RegExp
export const POWERSHELL_NAME: RegExp
export const FOLDER_NAME: RegExp
export const SQL_NAME: RegExp
export const QUERY_NAME: RegExp
export const SQL_TOOL: RegExp
export const NO_SQL_TOOL: RegExp
export const SQL_VERB: RegExp
export const REACHES_OTHERS: RegExp
export const ABOUT_FACTS: RegExp
export const DRAFT_TOOL: RegExp
export const READING_SQL: RegExp
export const WRITING_SQL: RegExp
export const DELETING_SQL: RegExp
export const RECIPIENTS_NAME: RegExp
export const ADDRESS_NAME: RegExp
export const COPIES_NAME: RegExp
export const UNNAMED_RECIPIENTS: RegExp
export const ADDRESS_SEPARATOR: RegExp
export const CONNECTOR_WORD: RegExp
export const RECIPIENT_FORM: RegExp
export const REMOTE_START: RegExp
export const REMOTE_HOST: RegExp
export const REMOTE_URL: RegExp
export const TEXT_ESCAPE: RegExp
export const CARD_NUMBER: RegExp
export const UNISSUED_SSN: RegExp
export const SSN_LABEL: RegExp
export const MAIL_NAME: RegExp
export const MAIL_DOMAIN: RegExp
export const NO_MAIL: RegExp
export const TOOL_EFFECTS: string[]
export const TOOL_VERBS: Record<string, string>
export const MISLEADING_TOOLS: Record<string, string>
export const CARRIED_KINDS: string[]
export const NUMBER_FORMS: [kind: string, pattern: RegExp][]
export const IBAN_LENGTHS: string
export const LEGAL_FORMS: string
export const QUOTED_CELL: RegExp
export const NAME_COLUMNS: RegExp
export const NAME_NUMBERING: RegExp
export const NAME_HEADING: RegExp
export const NAME_TROUBLES: { notPlain: string; noNames: string; hasColumns: string }
export const PUBLIC_SETTING: RegExp
export const BINNING_SETTING: RegExp
export const ANYONE_ADDRESS: string
export const MAX_NAME_WORDS: number
export const PLAIN_LETTERS: Record<string, string>
export const FILE_ITEM: string
/** By the text of each glob that the compiler has seen, in the form that readPrefilter takes. */
export const GLOB_PREFILTERS: Record<string, string>
export const HIDES_WORDS: RegExp
export const SECRET_FORMATS: [kind: string, prefixes: string[], rest: RegExp, more?: RegExp][]
export const COLOR_CODES: RegExp
export const EXAMPLE_KEY: RegExp
export const ANY_MASK: RegExp
export const SETTING: RegExp
export const PLAIN_PASSWORD: RegExp
export const BARE_LINE: RegExp
export const PRINTED_VARIABLE: RegExp
export const PASSWORD_NAME: RegExp
export const KEY_NAME: RegExp
export const OPEN_NAME: RegExp
export const HARMLESS_VALUE: RegExp
export const PLAIN_WORD: RegExp
export const VALUE_COMMENT: RegExp
export const WORD_OF_VALUE: RegExp
export const INNER_SETTING: RegExp
export const FLAG_SETTING: RegExp
export const LISTS_VARIABLES: RegExp
export const FOUND_SETTING: RegExp
export const DIFF_HEADER: RegExp
export const DIFF_MARK: RegExp
export const SAME_CASE: RegExp
export const NOT_IN_NAME: RegExp
/** These have the names of tools in small letters. */
export const EDIT_TOOLS: string[]
export const SHELL_TOOLS: string[]
export const TOOL_NAMES: string[]
export const TOOL_GROUPS: Record<string, string[]>
export const FILE_ATTACHMENTS: string[]
export const HOST_ARGUMENTS: string[]
/** The kind and the choices of each field that can be rewritten, by tool or by event. */
export const TOOL_INPUTS: Record<string, Record<string, Declared>>
export const EVENT_FIELDS: typeof TOOL_INPUTS
export const RESULT_FIELDS: typeof TOOL_INPUTS
export const DURATION_UNITS: Record<string, number>
export const PLAIN_COLORS: string[]
export const THEME_COLORS: string[]
export const COMMON_COLORS: Record<string, string>
export const HANDLED_MARK: string
export const WIDTHS: number[]
// These are from the packages limits and messages. UPDATE=1 go test writes them.
export const limits: {
  MaxQueueBytes: number
  MaxSlashesAMinute: number
  ShortestRestart: number
  TermGrace: number
  MaxWaited: number
  MaxSendBacks: number
  MaxSaveAttempts: number
  DiffContext: number
  MaxDiffCells: number
  MaxDiffLines: number
  MaxViewParts: number
  MaxPartText: number
  MaxRefusals: number
  MaxLoopRounds: number
  MaxLoopSeconds: number
  MaxToastLength: number
  SavedFormat: number
  PaneRows: number
  MaxSparedRecipients: number
  MaxReportedName: number
  MaxWaitingBytes: number
  MaxChatBytes: number
  MaxKeptBytes: number
  StepBudget: number
  BytesPerStep: number
  Widest: number
  MaxCaptures: number
  MaxTextBytes: number
  MaxParsedBytes: number
  MaxPlainWords: number
  CodeContext: number
  MaxVariables: number
  MaxNesting: number
  MaxShellRounds: number
  MaxPathLength: number
  MaxVariants: number
  MaxFoldersSearched: number
  MaxLooks: number
  MaxSearchedLength: number
  RunLogDays: number
  MaxCombinations: number
  MaxValues: number
  MaxValueBytes: number
  MaxDepth: number
  MaxSecretFiles: number
  SearchPause: number
  SearchPausePerLook: number
  BackupFormat: number
  MaxWatchedFiles: number
  MaxCopiedFileBytes: number
  MaxCopiedBytes: number
  MaxBackupBytes: number
  BackupDays: number
  PruneInterval: number
  MaxBackupsListed: number
  MaxLabelLength: number
  WatchGoesStale: number
}
export const messages: {
  HoldsNoList(value1: unknown, value2: unknown): string
  DefaultAllow: string
  DefaultAsk: string
  InputIsNoGroup: string
  CallFailed(value1: unknown, value2: unknown): string
  WrongOptionCount(value1: unknown): string
  EmptyQuestion: string
  EmptyText: string
  CopyFailed(value1: unknown): string
  CannotBeCounted(value1: unknown, value2: unknown): string
  DefaultDeny: string
  ServerSilent(value1: unknown, value2: unknown): string
  BadStatus(value1: unknown, value2: unknown): string
  WrongMethod(value1: unknown): string
  BodyNotAllowed(value1: unknown): string
  WrongFetchTimeout: string
  NoWebAddress(value1: unknown): string
  EmptyPrompt: string
  TooFewChoices: string
  ModelFailed(value1: unknown): string
  NoChoicePicked: string
  PromptWithChoices(value1: unknown, value2: unknown): string
  EmptyRowKind: string
  RelaysDropped(value1: unknown): string
  RelayFailed(value1: unknown): string
  TakesNoReply(value1: unknown): string
  TooManySlashes(value1: unknown, value2: unknown): string
  SlashFailed(value1: unknown, value2: unknown): string
  SoundFailed(value1: unknown): string
  AlreadyRunning(value1: unknown): string
  EndedByKill: string
  ProgramTimedOut(value1: unknown, value2: unknown): string
  EmptyCommand: string
  StartFailed(value1: unknown, value2: unknown): string
  NoWorkingFolder(value1: unknown, value2: unknown): string
  NotInstalled(value1: unknown): string
  TooMuchOutput(value1: unknown, value2: unknown): string
  EndedBySignal(value1: unknown, value2: unknown): string
  BadExitCode(value1: unknown, value2: unknown, value3: unknown): string
  WaitsTooLong: string
  MaskWrittenBack(value1: unknown): string
  NoKindOfData(value1: unknown, value2: unknown): string
  EmptyPath: string
  FileTooLarge: string
  WriteFailed(value1: unknown, value2: unknown): string
  TookTooLong: string
  RefusesUnchecked: string
  LogFailed(value1: unknown, value2: unknown): string
  NoSuchFile: string
  PictureTooLarge: string
  NoPNG: string
  SavedKeptChanging: string
  ValueTooLarge(value1: unknown, value2: unknown): string
  PlaceUnreachable(value1: unknown, value2: unknown): string
  NoSuchItem(value1: unknown): string
  HasNoParts(value1: unknown): string
  NilIndex: string
  WronglyRuledOut: string
  WouldHaveAllowed: string
  WouldHaveReplied: string
  ExceptionOffer(value1: unknown): string
  PromptOffer(value1: unknown): string
  LastingOffer(value1: unknown): string
  RuleLifted(value1: unknown, value2: unknown): string
  RulesHoldAgain: string
  AndMore(value1: unknown): string
  OptionNeeded(value1: unknown): string
  CostNotKept(value1: unknown): string
  OnlyWarns(value1: unknown, value2: unknown): string
  DiffCut: string
  TooManyParts(value1: unknown): string
  ExceptionCommand(value1: unknown): string
  OnlyThePerson: string
  ExceptionMade(value1: unknown): string
  NoRefusalWaits: string
  ChooseException(value1: unknown): string
  HookFailed(value1: unknown, value2: unknown, value3: unknown, value4: unknown, value5: unknown, value6: unknown): string
  ForNeedsList(value1: unknown): string
  LoopTooSlow(value1: unknown): string
  TooManyRounds(value1: unknown): string
  ModNotWhole(value1: unknown, value2: unknown): string
  OptionSpoils(value1: unknown): string
  OwnToolAllowed(value1: unknown): string
  OfferFailed(value1: unknown, value2: unknown): string
  InputMisfits(value1: unknown): string
  WrongOption(value1: unknown, value2: unknown): string
  ResultCut: string
  ResultFileFailed: string
  PictureFailed(value1: unknown, value2: unknown): string
  RecordFailed(value1: unknown, value2: unknown): string
  NoFieldToRewrite(value1: unknown, value2: unknown): string
  WrongRewrite(value1: unknown, value2: unknown, value3: unknown): string
  EmptyMessages: string
  ItemNeedsText(value1: unknown, value2: unknown): string
  ResultIsGroup(value1: unknown): string
  NoResultToRewrite(value1: unknown, value2: unknown): string
  FoldersUnknown(value1: unknown): string
  LoadFailed(value1: unknown): string
  SavedDamaged: string
  SavedTooLarge: string
  ChatTooLarge: string
  SaveFailed(value1: unknown): string
  NoSuchPane(value1: unknown): string
  PaneWaits(value1: unknown): string
  MayStop(value1: unknown, value2: unknown): string
  StateTooLarge: string
  TooMuchWork: string
  TooManyValues: string
  ConditionNotSwitch(value1: unknown): string
  NeedsNumbers(value1: unknown, value2: unknown): string
  RandomNeedsNumber(value1: unknown): string
  NeedsTime(value1: unknown, value2: unknown): string
  ElapsedNeedsLength(value1: unknown): string
  LenNeedsText(value1: unknown): string
  NeedsKind(value1: unknown, value2: unknown, value3: unknown): string
  NeedsList(value1: unknown, value2: unknown): string
  NotANumber(value1: unknown): string
  UnclosedQuote: string
  MatchesNeedsText(value1: unknown): string
  TooManyCaptures(value1: unknown): string
  TextTooLong: string
  TooManyCombinations(value1: unknown): string
  WrongOrder: string
  NeedsPairs: string
  LengthByZero: string
  RepeatIsNegative: string
  NeedsNumber(value1: unknown): string
  NumberTooLarge: string
  InNeedsList(value1: unknown): string
  ExceptItem: string
  NoBranch: string
  SpaceInBranch: string
  BranchIsRegexp: string
  BranchWithRemote: string
  SiteWithPath: string
  SiteWithPort: string
  SiteNotASCII: string
  NoSite: string
  NoConnector: string
  NoRecipient: string
  NoSuchChoice(value1: unknown): string
  NoProject: string
  NoLetters: string
  NamesUnread(value1: unknown, value2: unknown): string
  NoFile: string
  UnpairedBrackets: string
  GlobIsRegexp: string
  CommandTooLong(value1: unknown): string
  TooManyPlainWords(value1: unknown): string
  NoProgram: string
  TooManyVariants(value1: unknown): string
  NoProgramFirst: string
  BadWildcard(value1: unknown): string
  SeveralCommands: string
  PatternIsRegexp: string
  SeveralLines: string
  UnclosedPatternQuote: string
  TooManyVariables(value1: unknown): string
  BranchUnknown(value1: unknown, value2: unknown): string
  GitBranchFailed: string
  TooManyLooks(value1: unknown): string
  NeedsUnit(value1: unknown): string
  NoDuration(value1: unknown): string
  DurationTooLong(value1: unknown): string
  NoSwitch(value1: unknown): string
  NoCount(value1: unknown): string
  NoSize(value1: unknown): string
  NoThreshold(value1: unknown): string
  OutOfRange(value1: unknown, value2: unknown, value3: unknown): string
  NoAlignment(value1: unknown): string
  StyleNeedsNumber(value1: unknown): string
  StyleNeedsList(value1: unknown): string
  NeedsThresholds: string
  NoHotkey(value1: unknown): string
  NoColor(value1: unknown, value2: unknown): string
  NotForBatchFile: string
  NoSwitchOrChoice(value1: unknown, value2: unknown): string
  FolderNotCovered(value1: unknown): string
  FilesTooLarge(value1: unknown): string
  FilesUnreadable(value1: unknown): string
  WatchFailed(value1: unknown): string
  TooManyChanges(value1: unknown): string
  CannotPutBack(value1: unknown): string
  NoReasonGiven: string
  NoNetworkShare: string
  UnfinishedCall: string
  RestoreLabel: string
  UndoLabel(value1: unknown): string
  NoSuchBackup(value1: unknown): string
  NewerBackup(value1: unknown): string
  FilesPutBack(value1: unknown): string
  FilesBroughtBack(value1: unknown): string
  FilesRemoved(value1: unknown): string
  FilesNotBack(value1: unknown): string
  FilesLeftAlone(value1: unknown): string
  NothingToUndo: string
  ReplacedIsKept(value1: unknown): string
  AskToOverwrite(value1: unknown): string
  LeaveNewer: string
  ReplaceNewer: string
  PersonHasUndone(value1: unknown): string
}
