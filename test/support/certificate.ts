import { chmodSync, chownSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { findProgram } from './postgres.js';

/** A certificate for localhost that is its own private CA. */
export async function createCertificate(folder, owner = {}) {
  const [key, cert] = [join(folder, 'key.pem'), join(folder, 'cert.pem')];
  await execa(
    findProgram('openssl'),
    'req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=localhost -addext subjectAltName=DNS:localhost'
      .split(' ')
      .concat('-keyout', key, '-out', cert),
  );
  chmodSync(key, 0o600);
  if (owner.uid) chownSync(key, owner.uid, owner.gid);
  return { key, cert };
}

/** Some clients refuse a server whose certificate is a CA's own. This one is signed by such a CA. */
export async function createSignedCertificate(folder) {
  const signer = await createCertificate(folder);
  const [key, cert] = [join(folder, 'server-key.pem'), join(folder, 'server.pem')];
  await execa(
    findProgram('openssl'),
    'req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=server -addext subjectAltName=DNS:localhost -addext basicConstraints=CA:FALSE'
      .split(' ')
      .concat('-CA', signer.cert, '-CAkey', signer.key, '-keyout', key, '-out', cert),
  );
  return { authority: signer.cert, key, cert };
}
