// An invented desk whose teams can be told from its tickets.
import { DAY, HOUR } from '../../lib/support/clock.js';
import { seededRandom } from './random.js';

export const TOPICS = {
  Network: ['VPN drops every few minutes', 'VPN client will not connect', 'VPN tunnel is refused'],
  Desktop: ['Printer jams in tray two', 'Printer shows a paper jam', 'Printer leaves streaks on paper'],
  Finance: ['Invoice has the wrong amount', 'Invoice was sent twice', 'Invoice amount lacks the discount'],
};

/** Resolved tickets, four a day up to yesterday. `filed` gives the details that name a team. */
export function addResolvedTickets(w, count, filed = (team) => ({ team })) {
  const random = seededRandom(3);
  const pick = (list) => list[Math.floor(random() * list.length)];
  return Array.from({ length: count }, (_, index) => {
    const team = pick(Object.keys(TOPICS));
    const created = w.now - DAY - (count - index) * 6 * HOUR;
    const reporter = { id: `c${index % 17}`, name: 'C', isCustomer: true };
    return w.ticket({
      summary: pick(TOPICS[team]),
      created,
      resolved: created + HOUR,
      resolution: 'Done',
      reporter,
      ...filed(team, pick),
    });
  });
}
