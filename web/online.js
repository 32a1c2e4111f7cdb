// The functions that crates/online/src/transport/web.rs imports. Only an online game ships them.

/** The most bytes that may wait on one line, in either direction. */
const MAX_WAITING = 256 * 1024;

/** What has come in and the game has not read. A hidden tab reads nothing, so it has a limit. */
class Inbox {
  /** @type {Bytes[]} */
  #messages = [];
  #size = 0;

  /**
   * @param {ArrayBuffer} buffer
   * @returns {boolean} false if it was full, and has lost what it held
   */
  add(buffer) {
    this.#messages.push(new Uint8Array(buffer));
    this.#size += buffer.byteLength + 1;
    if (this.#size <= MAX_WAITING) return true;
    [this.#messages, this.#size] = [[], 0];
    return false;
  }

  take() {
    const bytes = this.#messages.shift();
    if (bytes) this.#size -= bytes.length + 1;
    return stage(bytes);
  }
}

/** The WebSocket to one broker. */
class BrokerLine {
  /** @type {Bytes | undefined} What to send while the game gets no frames. */
  away;
  #inbox = new Inbox();
  #socket;
  #timer;
  #hasLostBytes = false;
  /** When the game last read, or `away` was last sent. */
  #active = performance.now();

  /**
   * @param {string} url
   * @param {Bytes} first
   */
  constructor(url, first) {
    this.#socket = new WebSocket(url, "mqtt");
    this.#socket.binaryType = "arraybuffer";
    this.#socket.onopen = () => this.send(first);
    this.#socket.onmessage = ({ data }) => {
      if (!(data instanceof ArrayBuffer && this.#inbox.add(data))) this.#hasLostBytes = true;
      // A hidden tab's timers may be a minute late, but its messages are not.
      this.#sayIfAway();
    };
    this.#timer = setInterval(() => this.#sayIfAway(), 1000);
  }

  #sayIfAway() {
    if (!this.away || failure || performance.now() < this.#active + 1000) return;
    this.#active = performance.now();
    this.send(this.away);
  }

  /** @param {Bytes} bytes */
  send(bytes) {
    if (this.#socket.bufferedAmount > MAX_WAITING) this.#socket.close();
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(bytes);
  }

  receive() {
    this.#active = performance.now();
    // MQTT is a stream, which cannot be read past a gap. The game connects again.
    return this.#hasLostBytes || this.#socket.readyState > WebSocket.OPEN ? -2 : this.#inbox.take();
  }

  close() {
    clearInterval(this.#timer);
    this.#socket.close();
  }
}

/** A WebRTC data channel to one peer. The game carries its signals, and uses a broker if it fails. */
class PeerLine {
  /** @type {string[]} What the other side needs to be told. */
  signals = [];
  #inbox = new Inbox();
  #servers;
  #call;

  /** @param {RTCIceServer[]} servers */
  constructor(servers) {
    this.#servers = servers;
    this.#call = this.#prepare();
  }

  #prepare() {
    const connection = new RTCPeerConnection({ iceServers: this.#servers });
    connection.onicecandidate = ({ candidate }) => candidate && this.signals.push(JSON.stringify({ candidate }));
    // A late packet is worth less than the next one, so none is waited for or sent again.
    const channel = connection.createDataChannel("game", { negotiated: true, id: 0, ordered: false, maxRetransmits: 0 });
    channel.binaryType = "arraybuffer";
    channel.onmessage = ({ data }) => data instanceof ArrayBuffer && this.#inbox.add(data);
    return { connection, channel };
  }

  /** Signals this side's offer, or its answer to one. */
  async describe() {
    const { connection } = this.#call;
    await connection.setLocalDescription();
    this.signals.push(JSON.stringify({ description: connection.localDescription }));
  }

  /** @param {string} signal */
  async takeSignal(signal) {
    const { description, candidate } = JSON.parse(signal);
    if (!description) return this.#call.connection.addIceCandidate(candidate);
    if (description.type === "offer" && this.#call.connection.remoteDescription) {
      this.#call.connection.close();
      [this.#call, this.signals] = [this.#prepare(), []];
    }
    await this.#call.connection.setRemoteDescription(description);
    if (description.type === "offer") await this.describe();
  }

  /** @param {Bytes} bytes */
  send(bytes) {
    const { channel } = this.#call;
    if (channel.readyState === "open" && channel.bufferedAmount < MAX_WAITING) channel.send(bytes);
  }

  receive() {
    return this.#inbox.take();
  }

  /** A moment later, so that a last packet still goes out. */
  close() {
    setTimeout(() => this.#call.connection.close(), 250);
  }
}

/**
 * Reads `stun:HOST:PORT` or `turn:NAME:PASSWORD@HOST:PORT`.
 * @param {string} address
 * @returns {RTCIceServer}
 */
function iceServer(address) {
  const [, scheme, name, password, host] = address.match(/^(turns?:)([^:]*):(.*)@(.*)$/) ?? [];
  return host ? { urls: scheme + host, username: name, credential: password } : { urls: address };
}

/** @type {Map<number, BrokerLine | PeerLine>} */
const lines = new Map();
let lastLine = 0;

/**
 * A browser refuses at once if WebRTC is turned off, or if a secure page asks for `ws://`.
 * @param {() => BrokerLine | PeerLine} make
 * @returns {number} the line's number, or 0 for none
 */
function addLine(make) {
  try {
    lines.set(++lastLine, make());
    return lastLine;
  } catch (error) {
    console.warn(error);
    return 0;
  }
}

const peerLine = (/** @type {number} */ line) => /** @type {PeerLine} */ (lines.get(line));

Object.assign(
  tickquadImports,
  /** @type {typeof tickquadImports} */ ({
    tickquad_random(pointer, length) {
      crypto.getRandomValues(new Uint8Array(wasm_memory.buffer, pointer >>> 0, length));
    },
    tickquad_socket: (url, length, first, firstLength) =>
      addLine(() => new BrokerLine(readText(url, length), readBytes(first, firstLength))),
    tickquad_call: (servers, length) =>
      addLine(() => new PeerLine(readText(servers, length).split("\n").filter(Boolean).map(iceServer))),
    tickquad_send: (line, pointer, length) => lines.get(line)?.send(readBytes(pointer, length)),
    tickquad_send_when_away(line, pointer, length) {
      /** @type {BrokerLine} */ (lines.get(line)).away = readBytes(pointer, length);
    },
    tickquad_receive: (line) => lines.get(line)?.receive() ?? -2,
    tickquad_dial: (line) => void peerLine(line).describe().catch(console.warn),
    tickquad_take_signal: (line, pointer, length) => void peerLine(line).takeSignal(readText(pointer, length)).catch(console.warn),
    tickquad_next_signal: (line) => stage(peerLine(line).signals.shift()),
    tickquad_hang_up(line) {
      lines.get(line)?.close();
      lines.delete(line);
    },
  }),
);

/** Turns `?online=ROOM&players=N&broker=URL` into the game's flags. */
function readOnlineQuery() {
  const query = new URLSearchParams(location.search);
  // A link must not send a published game to a broker of its own choosing.
  if (!["127.0.0.1", "localhost"].includes(location.hostname)) query.delete("broker");
  if (build.broker && !query.has("broker")) query.set("broker", build.broker);
  for (const key of ["online", "players", "broker"]) {
    const value = query.get(key);
    if (value !== null) session.flags.push(`--${key}=${value.replaceAll("\n", " ")}`);
  }
}

readOnlineQuery();
