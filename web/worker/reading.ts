// How the text of a cell or a sum is cut into statements.
import { InputError } from "../../src/base/errors.ts";
import { isBlankOrComment, splitLines } from "../../src/base/text.ts";
import type { Session } from "../../src/language/session.ts";
import { parse } from "../../src/language/syntax/parse.ts";
import type { Expression, Program } from "../../src/language/syntax/tree.ts";

export interface Statement {
  readonly node: Expression;
  /** Whether a semicolon follows it. */
  readonly quiet: boolean;
  /** Whether it ends its line, or its script. */
  readonly last: boolean;
  /** The statement alone, to be run. */
  readonly program: Program;
}

const DISPLAY_MATH = /^\s*(\$|\\[[(]|\\begin)/;

function standsAlone(line: string): boolean {
  try {
    return isBlankOrComment(line) || parse(line).statements.length > 0;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

function statementsOf(program: Program): Statement[] {
  return program.statements.map((node) => ({
    node,
    quiet: program.quiet.has(node),
    last: node === program.statements.at(-1),
    program: { ...program, statements: [node] },
  }));
}

/**
 * If every line can stand alone, each does: stored notebooks depend on that. Otherwise the text is a script, or one
 * expression if it is display math. A statement must be run before the next is asked for.
 */
export function* readStatements(session: Session, source: string): Generator<Statement> {
  const lines = splitLines(source);
  if (!lines.every(standsAlone)) {
    yield* statementsOf(session.parse(source, lines.length > 1 && !DISPLAY_MATH.test(source)));
    return;
  }
  const first = lines.findIndex((line) => !isBlankOrComment(line));
  for (const [i, line] of lines.entries()) {
    if (isBlankOrComment(line)) continue;
    // Empty lines before it give its errors their line.
    const program = session.parse("\n".repeat(i) + line, lines.length > 1);
    if (i > first && /^\s*[-+−–]/.test(line)) {
      session.context.note(
        `line ${i + 1} was read on its own; to go on with the line above, end that line with the sign`,
      );
    }
    yield* statementsOf(program);
  }
}
