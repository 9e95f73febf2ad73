using System;
using System.Collections.Concurrent;
using System.IO;
using System.Net.WebSockets;
using System.Text;
using System.Threading;
using System.Threading.Tasks;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;

namespace Witting
{
    /// <summary>
    /// The conversation, off the game's thread: one message and its reply at a time. If the line drops, it
    /// resumes the world and sends that message again, which the server never plays twice.
    /// </summary>
    sealed class Line
    {
        const int Protocol = 1, IdleMilliseconds = 5000, LongestPause = 2000;
        // A first opening may have to wait for the server to compile.
        static readonly TimeSpan OpeningPatience = TimeSpan.FromMinutes(10), Patience = TimeSpan.FromSeconds(30);

        readonly ConcurrentQueue<Tuple<Func<JObject>, Action<JObject>>> requests =
            new ConcurrentQueue<Tuple<Func<JObject>, Action<JObject>>>();
        readonly SemaphoreSlim work = new SemaphoreSlim(0);
        readonly CancellationTokenSource stopping = new CancellationTokenSource();
        readonly ArraySegment<byte> buffer = new ArraySegment<byte>(new byte[1 << 16]);
        readonly Task<Uri> address;
        readonly string token;
        ClientWebSocket socket;
        Uri url;
        string world;

        /// <summary>Called off the game's thread. Dropped is followed by Opened once the world is resumed.</summary>
        public Action<JObject> Opened;
        public Action<string> Dropped, Failed;

        public Line(Task<Uri> address, string token)
        {
            this.address = address;
            this.token = token;
        }

        public void Start(Func<JObject> opening) => Task.Run(() => Run(opening));

        public void Request(Func<JObject> message, Action<JObject> replied)
        {
            requests.Enqueue(Tuple.Create(message, replied));
            work.Release();
        }

        public void Stop() => stopping.Cancel();

        async Task Run(Func<JObject> describe)
        {
            try
            {
                url = await address;
                JObject opening = describe();
                await Exchange(opening, null);
                while (true)
                {
                    // An idle line is kept in use, since the socket answers the server's pings only while it reads.
                    await work.WaitAsync(IdleMilliseconds, stopping.Token);
                    Tuple<Func<JObject>, Action<JObject>> request = Next();
                    JObject reply = await Exchange(opening, request.Item1());
                    request.Item2(reply);
                }
            }
            catch (OperationCanceledException) when (stopping.IsCancellationRequested)
            {
                await SayGoodbye();
            }
            catch (Exception error)
            {
                Failed(error.Message);
            }
            finally
            {
                socket?.Dispose();
            }
        }

        Tuple<Func<JObject>, Action<JObject>> Next()
        {
            Func<JObject> idle = () => new JObject { ["type"] = "ask", ["what"] = "time" };
            return requests.TryDequeue(out var request) ? request : Tuple.Create(idle, (Action<JObject>)(reply => { }));
        }

        /// <summary>Connect if need be, and get the reply to a message, however many tries that takes.</summary>
        async Task<JObject> Exchange(JObject opening, JObject message)
        {
            for (int tries = 0; ; tries++)
            {
                stopping.Token.ThrowIfCancellationRequested();
                try
                {
                    if (socket == null) await Connect(opening);
                    return message == null ? null : await Converse(message, Patience);
                }
                catch (Exception error) when (error is WebSocketException || error is IOException
                    || error is OperationCanceledException || error is ObjectDisposedException)
                {
                    if (socket?.CloseStatus == WebSocketCloseStatus.MessageTooBig)
                        throw new InvalidOperationException("The message is too large: " + socket.CloseStatusDescription);
                    if (tries == 0) Dropped($"No connection to {url}; trying again. {error.GetBaseException().Message}");
                    socket?.Dispose();
                    socket = null;
                    await Task.Delay(Math.Min(50 * (tries + 1), LongestPause), stopping.Token);
                }
            }
        }

        async Task Connect(JObject opening)
        {
            socket = new ClientWebSocket();
            socket.Options.Proxy = null;
            if (token != null) socket.Options.SetRequestHeader("Authorization", "Bearer " + token);
            using (var timeout = new CancellationTokenSource(Patience)) await socket.ConnectAsync(url, timeout.Token);
            JObject message = world == null ? opening : new JObject { ["type"] = "resume", ["world"] = world };
            message["protocol"] = Protocol;
            JObject reply = await Converse(message, OpeningPatience);
            if ((string)reply["type"] == "error") throw new InvalidOperationException((string)reply["message"]);
            world = (string)reply["world"];
            Opened(reply);
        }

        async Task<JObject> Converse(JObject message, TimeSpan patience)
        {
            var bytes = new ArraySegment<byte>(Encoding.UTF8.GetBytes(message.ToString(Formatting.None)));
            using (var timeout = new CancellationTokenSource(patience))
            using (var received = new MemoryStream())
            {
                await socket.SendAsync(bytes, WebSocketMessageType.Text, true, timeout.Token);
                WebSocketReceiveResult part;
                do
                {
                    part = await socket.ReceiveAsync(buffer, timeout.Token);
                    if (part.MessageType == WebSocketMessageType.Close) throw new IOException("The server hung up.");
                    received.Write(buffer.Array, 0, part.Count);
                } while (!part.EndOfMessage);
                received.Position = 0;
                JObject reply = Parse(new StreamReader(received));
                // Resuming would only take the world back from whoever has it now.
                if ((string)reply["code"] == "replaced") throw new InvalidOperationException((string)reply["message"]);
                return reply;
            }
        }

        /// <summary>Text that looks like a date stays text.</summary>
        public static JObject Parse(TextReader text) =>
            JObject.Load(new JsonTextReader(text) { DateParseHandling = DateParseHandling.None });

        async Task SayGoodbye()
        {
            try
            {
                if (socket != null) await Converse(new JObject { ["type"] = "close" }, TimeSpan.FromSeconds(1));
            }
            catch (Exception)
            {
                // The server lets the world go by itself in time.
            }
        }
    }
}
