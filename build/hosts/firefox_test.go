//go:build hosts

package hosts

import (
	"cmp"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"kafkasandbox/build/browser"
)

// smoke is opened from disk. It has the page in three frames, and reports what each makes of a script and a lesson.
const smoke = browser.PageStart + `<script>` + browser.ListenScript + `
	async function play(address, sandbox) {
		const frame = Object.assign(document.createElement("iframe"), {src: address + "#FRAGMENT", width: 700, height: 500});
		if (sandbox) frame.sandbox = sandbox;
		const next = (type) => new Promise((resolve) =>
			addEventListener("message", ({source, data}) => source === frame.contentWindow && data.type === type && resolve(data)));
		const [ready, resized, completed] = ["ready", "resize", "lesson-completed"].map(next);
		document.body.replaceChildren(frame);
		await Promise.all([ready, resized]);
		const {lesson} = (await ask(frame, {type: "get-state"})).state;
		await ask(frame, {type: "set-state", state: {lesson, progress: "1 " + lesson + ":1:s1u"}});
		const {output} = await ask(frame, {type: "run", script: "producer send gate --key a --value b >/dev/null; sleep 1; show topic scans records"});
		return output.trim() + " " + (await completed).score;
	}
	onload = async () => {
		const results = [await play("index.html"), await play("SERVED"), await play("SERVED", "allow-scripts")];
		navigator.sendBeacon("REPORT", results.join(", "));
	};
</script>`

func TestFirefox(t *testing.T) {
	firefox, err := exec.LookPath(cmp.Or(os.Getenv("FIREFOX"), "firefox-esr"))
	if err != nil {
		t.Fatalf("install Firefox (on Debian, apt install firefox-esr), or set FIREFOX to its program: %v", err)
	}
	reports := make(chan string, 1)
	listener := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		report, _ := io.ReadAll(r.Body)
		reports <- string(report)
	}))
	defer listener.Close()
	site := browser.NewSite(t)
	served := site.Copy("index.html", browser.Sandbox(t))
	site.Put("smoke.html", strings.NewReplacer("FRAGMENT", browser.SampleFragment, "SERVED", served, "REPORT", listener.URL).Replace(smoke))

	// Offline, Firefox still reaches loopback, and its own services reach nothing.
	profile := browser.NewSite(t).Folder
	command := exec.Command(firefox, "--headless", "--offline", "--no-remote", "--profile", profile, browser.FileURL(filepath.Join(site.Folder, "smoke.html")))
	command.Env = append(os.Environ(), "HOME="+profile)
	must(t, command.Start())
	defer func() {
		_ = command.Process.Signal(os.Interrupt)
		_ = command.Wait() // It ends by that signal.
	}()
	select {
	case report := <-reports:
		if want := "1 100, 1 100, 1 100"; report != want {
			t.Errorf("from disk, over HTTP and in a sandboxed frame, the records and scores are %q, want %q", report, want)
		}
	case <-time.After(3 * time.Minute):
		t.Errorf("Firefox reported nothing, and asked for %v", site.Requested())
	}
}
