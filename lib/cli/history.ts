import { cleanUp } from '../app/clean-up.js';
import { countTickets, syncProject } from '../history/sync.js';
import { forgetHidden } from '../jobs/hidden.js';
import { plural } from '../support/text.js';
import { type OutputOptions, print, showProgress } from './output.js';
import { withPreparedContext } from './session.js';

export function historyCommand(options: OutputOptions): Promise<void> {
  return withPreparedContext(async (context) => {
    const { AUTO_ONCALL_PROJECTS: projects, AUTO_ONCALL_HISTORY_DAYS: days } = context.settings;
    await cleanUp(context);
    const kept: Record<string, number> = {};
    for (const project of projects) {
      for await (const { read, share } of syncProject(context, project)) {
        showProgress(`${project}: ${plural(read, 'ticket')} read, ${Math.floor(share * 100)}% of the period`);
      }
      await forgetHidden(context, project);
      kept[project] = await countTickets(context.db, project);
    }
    showProgress('');
    const lines = Object.entries(kept).map(
      ([project, count]) => `${project}: ${plural(count, 'ticket')} of the last ${plural(days, 'day')}`,
    );
    print(options, { days, tickets: kept }, lines.join('\n'));
  });
}
