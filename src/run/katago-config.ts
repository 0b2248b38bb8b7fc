// The settings that KataGo starts with. They go on its command line, where they overrule any config file, and where an
// empty value takes a setting away.

type Settings = Readonly<Record<string, string | number | boolean>>;

/** For what the user's config does not set. One for GTP lacks some that the analysis engine cannot start without. */
function defaults(threads: number): Settings {
  return {
    numSearchThreads: 1,
    numEigenThreadsPerModel: threads,
    // The same for every command, since TensorRT tunes anew for each size.
    nnMaxBatchSize: 16,
    nnCacheSizePowerOfTwo: 16,
    nnMutexPoolSizePowerOfTwo: 10,
    nnRandomize: false,
  };
}

/** What the replies' meaning rests on: Black's view, even play, the visits asked for, and any board's size. */
const SEARCH: Settings = {
  reportAnalysisWinratesAs: "BLACK",
  playoutDoublingAdvantage: "",
  antiMirror: "",
  maxPlayouts: "",
  maxTime: "",
  requireMaxBoardSize: "",
};

/** Standard output is for replies, standard error shows progress, and no log is left in the working folder. */
const LOGGING: Settings = {
  logToStdout: false,
  logToStderr: true,
  logConfigContents: false,
  logDir: "",
  logDirDated: "",
  logFile: "",
};

/** The value of `-override-config`, given the text of the config that it goes with. */
export function overridesFor(config: string, threads: number): string {
  const sets = (name: string): boolean => new RegExp(`^\\s*${name}(PerAnalysisThread)?\\s*=`, "m").test(config);
  const missing = Object.entries(defaults(threads)).filter(([name]) => !sets(name));
  // KataGo refuses to have both names of this setting, and an included file may hold the other.
  const alias = sets("numSearchThreads") ? {} : { numSearchThreadsPerAnalysisThread: "" };
  const fixed = Object.entries({ ...alias, ...SEARCH, ...LOGGING, numAnalysisThreads: threads });
  return [...missing, ...fixed].map(([name, value]) => `${name}=${value}`).join(",");
}
