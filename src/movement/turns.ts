/** Does jobs one at a time, in the order given. One that returns a promise has its turn until that resolves. */
export class Turns {
  private readonly waiting: (() => unknown)[] = [];

  take(job: () => unknown): void {
    if (this.waiting.push(job) === 1) this.work(0);
  }

  private work(from: number): void {
    for (let next = from; next < this.waiting.length; next++) {
      const result = this.waiting[next]();
      if (result instanceof Promise) return void result.then(() => this.work(next + 1));
    }
    this.waiting.length = 0;
  }
}
