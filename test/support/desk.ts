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

/** One outage, as 15 people report it. */
export const INCIDENT = [
  'Customers cannot check out',
  '用户无法付款',
  'Bad gateway from your API',
  'Zahlungen schlagen fehl',
  'Payment page just spins',
  '決済ができません',
  'Orders are not going through',
  '支付接口一直超时',
  'Is something wrong with cards today?',
  'Kasse lädt nicht mehr',
  'POST /v1/charges returns 503',
  'Nothing has been paid for half an hour',
  '购物车结算报错',
  'Our shop shows a white page after the basket',
  'エラーで注文が完了しない',
].map((summary) => ({ summary }));

/** By hour of the day, and by day of the week from Sunday. */
const HOURLY = [1, 1, 1, 1, 1, 2, 3, 6, 14, 22, 20, 16, 11, 14, 16, 14, 11, 7, 4, 3, 2, 2, 1, 1];
const DAILY = [0.25, 1.7, 1.3, 1.25, 1.2, 1, 0.3];

/** Random times with daily and weekly peaks, oldest first. `start` is a whole hour. */
export function arrivalTimes(start, days, perDay, random) {
  const times = [];
  const total = HOURLY.reduce((a, b) => a + b);
  for (let hour = start; hour < start + days * DAY; hour += HOUR) {
    const date = new Date(hour);
    const gap = () =>
      (-Math.log(random()) * HOUR * total) / (perDay * HOURLY[date.getUTCHours()] * DAILY[date.getUTCDay()]);
    for (let at = gap(); at < HOUR; at += gap()) times.push(Math.floor(hour + at));
  }
  return times;
}
