#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { describeDatabaseError } from '../db/errors.js';
import { Failure, UsageError } from '../support/errors.js';
import { readManifest } from '../support/files.js';
import { analyzeCommand } from './analyze.js';
import { backtestCommand } from './backtest.js';
import { demoCommand } from './demo/command.js';
import { doctorCommand } from './doctor.js';
import { historyCommand } from './history.js';
import { initCommand } from './init.js';
import { explainCommand, statusCommand } from './inspect.js';
import { problemsCommand } from './problems.js';
import { forgetCommand, modeCommand, retryCommand, unlinkCommand } from './repair.js';
import { reportCommand } from './report.js';
import { migrateCommand, pollCommand, startCommand } from './run.js';

const { description, version } = readManifest();
const program = new Command('auto-oncall').description(description).version(version).exitOverride();

function command(usage: string, summary: string): Command {
  return program.command(usage).description(summary).option('--json', 'print the result as JSON');
}

program
  .command('demo')
  .description('run everything on a simulated Jira and a throwaway database')
  .option('--once', 'exit when done')
  .action(demoCommand);
command('init', 'write a starting .env and policy.yaml').action(initCommand);
command('doctor', 'check the database, Jira, the policy, its sources and the model, and print the fixes')
  .option('--write <key>', 'instead, try a harmless internal comment on this ticket, and check what we assume of Jira')
  .action(doctorCommand);
command('backtest', 'try the policy on past tickets, and write nothing')
  .option('--csv <file>', "Jira's CSV export; needs no Jira and no database")
  .option('--days <days>', 'how far back to judge (default: 30, or the whole export)')
  .option('--policy <file>', 'the policy to try (default: AUTO_ONCALL_POLICY, or the built-in one)')
  .option('--list <name>', 'list the tickets of a scenario, flag or decision')
  .option('--compare <file>', 'list the tickets that another policy would change')
  .option('--notes <count>', 'how many notes to show (default: 3, or none with a list)')
  .option('--model <count>', 'instead, show the notes of that many tickets with and without the model')
  .action(backtestCommand);
command('start', 'migrate, poll at once, then run the crontab, the tasks and HTTP until stopped')
  .option('--once', 'migrate, poll, run the jobs that are due, and exit')
  .action(startCommand);
command('poll', 'poll once, and print a count per decision')
  .option('--wide', 'look a day back, and try unreadable tickets again')
  .action(pollCommand);
command('migrate', 'apply the pending files of sql/')
  .option('--print', 'print them for psql instead')
  .action(migrateCommand);
command('analyze [key]', 'show the note that a ticket would get')
  .option('--ticket <file>', 'a ticket in a JSON, YAML or text file; needs no Jira and no database')
  .option('--write', "write the note as the ticket's comment")
  .action(analyzeCommand);
command('retry [keys...]', 'queue a fresh run for tickets, whatever was decided')
  .option('--failed', 'for every failed job')
  .option('--problem <name>', 'for the tickets of one item of status')
  .option('--unlink', 'where the note was deleted in Jira, post a new one')
  .action(retryCommand);
command('forget <keys...>', "erase what is stored of tickets' text, and rewrite the notes that quote them").action(
  forgetCommand,
);
command('unlink <key>', 'drop the link to a comment that was deleted in Jira, so that retry may post').action(
  unlinkCommand,
);
command('mode [mode]', 'show the write mode, or set it to live, shadow or paused')
  .option('--force', 'go live after an automatic pause, even if doctor --write has not passed')
  .action(modeCommand);

command('status', 'show what is happening, and what needs a person')
  .option('--all', "list all of each item's tickets")
  .action(statusCommand);
command('report', 'show whether the notes help, by what staff went on to do and by their marks')
  .option('--days <days>', 'how far back to look (default: 30)')
  .action(reportCommand);
command('problems', 'name what keeps coming back, with its usual fix and a scenario to paste')
  .option('--days <days>', 'how far back to look (default: 90)')
  .action(problemsCommand);
command('explain <key>', 'show why a ticket got its note, or none').action(explainCommand);
command('history', 'index past tickets and articles now').action(historyCommand);

/** Formats an error for the terminal. Only a bug in this program gets a stack trace. */
function describe(error: unknown): string {
  if (error instanceof Failure) return error.message;
  const aboutDatabase = describeDatabaseError(error);
  if (aboutDatabase) return aboutDatabase;
  if (error instanceof Error && 'path' in error) return `${error.message}. Check the path and its permissions.`;
  return (error instanceof Error && error.stack) || String(error);
}

// A reader such as `head` may close the pipe early. The command still finishes its work.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
  });
}

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  } else {
    console.error(describe(error));
    process.exitCode = error instanceof UsageError ? 2 : 1;
  }
}
