import { cleanUp } from '../app/clean-up.js';
import { syncArticles } from '../history/articles/sync.js';
import { historyDays } from '../history/retention.js';
import { countTickets, storedProjects, syncProject } from '../history/sync.js';
import { forgetHidden } from '../jobs/hidden.js';
import { plural } from '../support/text.js';
import { type OutputOptions, print, showProgress } from './output.js';
import { withPreparedContext } from './session.js';

export function historyCommand(options: OutputOptions): Promise<void> {
  return withPreparedContext(async (context) => {
    const { settings, policy } = context;
    const days = historyDays(settings);
    await cleanUp(context);
    const articles = await syncArticles(context);
    const kept: Record<string, number> = {};
    for (const project of storedProjects(settings.AUTO_ONCALL_PROJECTS, policy)) {
      for await (const progress of syncProject(context, project)) {
        if (progress) showProgress(`${project}: ${plural(progress.read, 'ticket')} read`, progress.share);
        else showProgress(`${project}: trying the search on past tickets`);
      }
      await forgetHidden(context, project);
      kept[project] = await countTickets(context.db, project);
    }
    showProgress('');
    const lines = Object.entries(kept).map(
      ([project, count]) => `${project}: ${plural(count, 'ticket')} of the last ${plural(days, 'day')}`,
    );
    const sources = Object.entries(articles).map(([name, count]) => `${name}: ${plural(count, 'article')}`);
    print(options, { days, tickets: kept, articles }, [...lines, ...sources].join('\n'));
  });
}
