/** Puts back what Telegram drops between the parts of a long text: the line break, and the next line's indentation. */

const LONGEST_MESSAGE = 4096;
const YAML = /^(?:apiVersion|kind): /m;
const YAML_LINE = /^( *)(- )?(?:([^\s:]{1,320}):(?: (.{0,3})|$))?/;

export interface Part {
  text: string;
  /** Of its message, a command included. */
  length: number;
}

interface YamlLine {
  indent: number;
  isItem: boolean;
  /** Where its key starts, past any dash. */
  column: number;
  key?: string;
  /** Its value is on the lines below. */
  opens: boolean;
}

export function rejoin(parts: readonly Part[]): string {
  const isYaml = YAML.test(parts[0]?.text ?? "");
  /** The latest key at each column. */
  const keys: (string | undefined)[] = [];
  let last = yamlLine("");
  return parts
    .map(({ text: part }, index) => {
      // A message of the greatest length was cut wherever that fell.
      const isNewLine = index > 0 && (parts[index - 1]?.length ?? 0) < LONGEST_MESSAGE;
      const [first = "", second = ""] = part.split("\n", 2);
      const lost =
        isYaml && isNewLine && !first.startsWith(" ") ? indentOf(yamlLine(first), last, yamlLine(second), keys) : 0;
      const text = " ".repeat(Math.max(0, lost)) + part;
      for (const line of isYaml ? text.split("\n").slice(index > 0 && !isNewLine ? 1 : 0) : []) {
        last = yamlLine(line);
        keys.length = Math.min(keys.length, last.column);
        keys[last.column] = last.key;
      }
      return isNewLine ? `\n${text}` : text;
    })
    .join("");
}

function yamlLine(text: string): YamlLine {
  const [, margin = "", dash = "", key, value] = YAML_LINE.exec(text) ?? [];
  const opens = key !== undefined && /^(?:[|>][+-]?)?$/.test(value ?? "");
  return { indent: margin.length, isItem: dash !== "", column: margin.length + dash.length, key, opens };
}

/** kubectl indents by two, does not indent lists, and sorts keys. That leaves one place for all but a mapping's last key. */
function indentOf(line: YamlLine, above: YamlLine, below: YamlLine, keys: readonly (string | undefined)[]): number {
  if (above.opens) return above.column + (line.isItem ? 0 : 2);
  if (line.opens) return below.indent - (below.isItem ? 0 : 2) - (line.isItem ? 2 : 0);
  const { key } = line;
  if (key === undefined) return line.isItem ? above.indent : Math.max(above.indent, above.key ? above.column + 2 : 0);
  if (line.isItem) {
    const isSibling = !below.isItem && below.key !== undefined && below.key > key && below.indent <= above.column;
    return isSibling ? below.indent - 2 : below.isItem ? below.indent : above.column - 2;
  }
  const follows = (column: number): boolean => (keys[column] ?? key) < key;
  if (follows(below.indent) && !below.isItem && key < (below.key ?? "")) return below.indent;
  let column = above.column;
  while (column > below.column && !follows(column)) column--;
  return column;
}
