// Takes the Dockerfile's own steps without Docker: each stage is a folder, and this machine's Node is the base image.
import { cpSync, mkdirSync, readFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { execa } from 'execa';

function instructions() {
  const text = readFileSync('Dockerfile', 'utf8').replaceAll('\\\n', ' ');
  return [...text.matchAll(/^([A-Z]+) (.*)$/gm)].map(([, name, rest]) => ({ name, rest }));
}

/** Gives the last stage. `inside` turns the absolute paths in a command into that stage's. */
export async function buildImage(scratch) {
  const context = join(scratch, 'context');
  for (const [, kept] of readFileSync('.dockerignore', 'utf8').matchAll(/^!(.+)/gm))
    cpSync(kept, join(context, kept), { recursive: true });

  const stages = {};
  let stage = {};
  for (const { name, rest } of instructions()) {
    const words = rest.split(/ +/);
    if (name === 'FROM') {
      const root = join(scratch, words[2] ?? 'image');
      mkdirSync(join(root, 'usr/local/bin'), { recursive: true });
      stage = { root, env: {}, inside: (text) => text.replace(/(?<=^| )\/(?=\w)/g, `${root}/`) };
      stages[words[2]] = stage;
    } else if (name === 'WORKDIR') {
      stage.cwd = stage.inside(rest);
      mkdirSync(stage.cwd, { recursive: true });
    } else if (name === 'ENV') {
      for (const [key, value] of words.map((pair) => pair.split('='))) stage.env[key] = stage.inside(value);
    } else if (name === 'COPY') {
      const from = words[0].startsWith('--from=') ? stages[words.shift().slice(7)].root : context;
      const to = words.pop();
      for (const source of words) {
        const target = resolve(stage.cwd, to, to.endsWith('/') ? basename(source) : '');
        cpSync(join(from, source), target, { recursive: true, verbatimSymlinks: true });
      }
    } else if (name === 'RUN') {
      // Only root may give a folder away.
      const command = process.getuid() === 0 ? rest : rest.replace('-o 1000 -g 1000', '');
      await execa('sh', ['-c', stage.inside(command)], { cwd: stage.cwd });
    } else {
      stage[name] = rest.includes('[') ? JSON.parse(rest.slice(rest.indexOf('['))) : rest;
    }
  }
  return stage;
}
