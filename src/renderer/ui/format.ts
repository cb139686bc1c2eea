const CLOCK = new Intl.DateTimeFormat(undefined, { timeStyle: 'medium' });

export function timeOfDay(time: number): string {
  return CLOCK.format(time);
}

export function timeLeft(until: number, now: number): string {
  const minutes = Math.ceil((until - now) / 60_000);
  if (minutes <= 0) return 'no time left';
  if (minutes < 100) return `${minutes} min left`;
  return `${Math.floor(minutes / 60)} h ${minutes % 60 > 0 ? `${minutes % 60} min ` : ''}left`;
}

export function dayOf(time: number): string {
  return new Date(time).toLocaleDateString(undefined, { dateStyle: 'medium' });
}

export function dayAndTime(time: number): string {
  return new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
}

function measured(amount: number, unit: string): string {
  return amount.toLocaleString(undefined, { style: 'unit', unit, maximumFractionDigits: amount < 100 ? 1 : 0 });
}

export function duration(milliseconds: number): string {
  if (milliseconds < 1000) return measured(milliseconds, 'millisecond');
  return milliseconds < 100_000 ? measured(milliseconds / 1000, 'second') : measured(milliseconds / 60_000, 'minute');
}

export function fileSize(bytes: number): string {
  if (bytes < 1e6) return measured(Math.ceil(bytes / 100) / 10, 'kilobyte');
  return bytes < 1e9 ? measured(bytes / 1e6, 'megabyte') : measured(bytes / 1e9, 'gigabyte');
}
