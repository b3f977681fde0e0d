// One run of the language server: JSON-RPC over its standard input and output.
"use strict";

const { spawn } = require("node:child_process");

const NO_SUCH_METHOD = -32601;
const OVERTAKEN = [-32800, -32801]; // cancelled, or the text has changed since
const MILLISECONDS_TO_STOP = 1500;

class Connection {
  #process;
  #handlers;
  #waiting = new Map();
  #lastId = 0;
  #unread = Buffer.alloc(0);
  #hasEnded = false;

  // `handlers` answers the server, by method. `log` is given its standard error.
  constructor([program, ...words], handlers, log) {
    this.#handlers = handlers;
    this.#process = spawn(program, words, { windowsHide: true });
    this.#process.stdout.on("data", (bytes) => this.#read(bytes));
    this.#process.stderr.setEncoding("utf8").on("data", log);
    this.#process.stdin.on("error", () => {}); // it has ended, which `ended` reports
    this.ended = new Promise((resolve) => {
      this.#process.on("error", (problem) => resolve(problem.message));
      this.#process.on("close", (status, signal) => resolve(`it ended with ${signal ?? status}`));
    }).then((reason) => {
      this.#hasEnded = true;
      for (const { resolve } of this.#waiting.values()) resolve(null);
      return reason;
    });
  }

  // Gives null if there is no server left to answer.
  request(method, params, cancellation) {
    if (this.#hasEnded) return Promise.resolve(null);
    const id = ++this.#lastId;
    const answer = new Promise((resolve, reject) => this.#waiting.set(id, { resolve, reject }));
    this.#send({ id, method, params });
    const listener = cancellation?.onCancellationRequested(() =>
      this.notify("$/cancelRequest", { id }),
    );
    return answer.finally(() => {
      this.#waiting.delete(id);
      listener?.dispose();
    });
  }

  notify(method, params) {
    this.#send({ method, params });
  }

  async stop() {
    const timer = setTimeout(() => this.#process.kill(), MILLISECONDS_TO_STOP);
    await this.request("shutdown").catch(() => {});
    this.notify("exit");
    await this.ended;
    clearTimeout(timer);
  }

  #send(message) {
    const body = JSON.stringify({ jsonrpc: "2.0", ...message });
    this.#process.stdin.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
  }

  #read(bytes) {
    this.#unread = Buffer.concat([this.#unread, bytes]);
    for (let blank; (blank = this.#unread.indexOf("\r\n\r\n")) >= 0; ) {
      const length = /Content-Length: *(\d+)/i.exec(this.#unread.toString("ascii", 0, blank));
      const end = blank + 4 + Number(length?.[1] ?? 0);
      if (this.#unread.length < end) return;
      const body = this.#unread.toString("utf8", blank + 4, end);
      this.#unread = this.#unread.subarray(end);
      if (body) this.#receive(JSON.parse(body));
    }
  }

  #receive({ id, method, params, result, error }) {
    if (method === undefined) {
      const waiting = this.#waiting.get(id);
      if (error && !OVERTAKEN.includes(error.code)) waiting?.reject(new Error(error.message));
      else waiting?.resolve(result ?? null);
      return;
    }
    const handler = this.#handlers[method];
    const answer = handler
      ? { result: handler(params) ?? null }
      : { error: { code: NO_SUCH_METHOD, message: method } };
    if (id !== undefined) this.#send({ id, ...answer });
  }
}

module.exports = { Connection };
