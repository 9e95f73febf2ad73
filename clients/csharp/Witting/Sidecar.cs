using System;
using System.Diagnostics;
using System.Text.RegularExpressions;
using System.Threading.Tasks;

namespace Witting
{
    /// <summary>
    /// The bridge as a process beside the game, on a free port. It ends when the game does, even in a crash.
    /// In Unity it needs the Mono scripting backend, since IL2CPP cannot start a Process.
    /// </summary>
    public sealed class Sidecar : IDisposable
    {
        readonly TaskCompletionSource<Uri> url = new TaskCompletionSource<Uri>();
        readonly string token = Guid.NewGuid().ToString("N");
        readonly Process process;
        volatile string lastWords;

        /// <summary>The program is `witting`, or a packaged one. Quote any path among the arguments.</summary>
        public Sidecar(string program, string arguments = "serve")
        {
            var start = new ProcessStartInfo(program, arguments + " --port 0 --stop-with-input")
            {
                UseShellExecute = false,
                CreateNoWindow = true,
                RedirectStandardInput = true,
                RedirectStandardOutput = true,
                RedirectStandardError = true,
            };
            start.EnvironmentVariables["WITTING_TOKEN"] = token;
            process = new Process { StartInfo = start };
            process.OutputDataReceived += (sender, line) =>
            {
                Match found = Regex.Match(line.Data ?? "", @"^The bridge is at (ws://\S+)");
                if (found.Success) url.TrySetResult(new Uri(found.Groups[1].Value));
            };
            process.ErrorDataReceived += (sender, line) =>
            {
                if (line.Data != null) lastWords = line.Data;
                else url.TrySetException(new InvalidOperationException("The bridge has stopped. " + lastWords));
            };
            process.Start();
            process.BeginOutputReadLine();
            process.BeginErrorReadLine();
        }

        /// <summary>A client that can be used at once, and connects when the bridge is up.</summary>
        public Client Connect(Axes axes) => new Client(url.Task, axes, token);

        public void Dispose() => process.StandardInput.Close();
    }
}
