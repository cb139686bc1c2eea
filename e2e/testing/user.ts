/** Each of these can lead to a real MCP client's config. */
const ELSEWHERE =
  /^(CLAUDE_CONFIG_DIR|CODEX_HOME|GEMINI_CLI_HOME|CLINE_\w+|XDG_CONFIG_HOME|(LOCAL)?APPDATA|CHAPERONE_KEY)$/;

/** Listing the fonts is a quarter of a start. Without it the canvas finds one when it first draws text. Benches keep it. */
const FONTS = process.env.VITEST ? { DISABLE_SYSTEM_FONTS_LOAD: '1' } : {};

/** An environment whose user has this folder as their home, and nothing outside it. */
export function asUser(folder, env = process.env) {
  const rest = Object.entries(env).filter(([name]) => !ELSEWHERE.test(name));
  return { ...Object.fromEntries(rest), HOME: folder, USERPROFILE: folder, ...FONTS };
}
