// Tells a line of a script or of a shell session from a sentence.
import { oneOf, words } from './patterns.js';

const PROGRAM = oneOf(
  words`\$, sudo, git, docker, kubectl, helm, npm, pip, chown, chmod, systemctl, curl, \./\S+`,
  words`net (?:stop|start), netsh, ipconfig, ren, reg, sc, sfc, dism, gpupdate, klist, w32tm, taskkill, dsregcmd`,
  // PowerShell's, such as Stop-Service.
  String.raw`(?:Get|Set|New|Add|Remove|Stop|Start|Restart|Clear|Enable|Disable|Reset|Test|Update)-[A-Z]\w+`,
);
/** Any other program shows by an option, and a setting by its equals sign. */
const WITH_OPTION = String.raw`[a-z][\w.-]{0,40}(?: [\w./:-]{1,80}){0,3} (?:--?[a-z]|/[a-z]+(?: |$)|= )`;
const COMMAND = new RegExp(String.raw`^(?:${PROGRAM} [ -~]*$|(?=${WITH_OPTION})[ -~]*$(?<!\.))`);

export function isCommand(line: string): boolean {
  return COMMAND.test(line);
}
