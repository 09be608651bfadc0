/** One line of `doctor`. A fault stops notes from being written, or makes them wrong; a warning is worth a look. */
export interface Check {
  level: 'ok' | 'warning' | 'fault';
  topic: string;
  message: string;
  fix?: string;
}

export const ok = (topic: string, message: string): Check => ({ level: 'ok', topic, message });
export const warning = (topic: string, message: string, fix?: string): Check => ({
  level: 'warning',
  topic,
  message,
  fix,
});
export const fault = (topic: string, message: string, fix?: string): Check => ({
  level: 'fault',
  topic,
  message,
  fix,
});
