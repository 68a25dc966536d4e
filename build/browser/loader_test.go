package browser_test

import (
	"bytes"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"kafkasandbox/build/browser"
)

func writePage(t *testing.T, html []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "page.html")
	if err := os.WriteFile(path, html, 0o644); err != nil {
		t.Fatal(err)
	}
	return browser.FileURL(path)
}

func TestLoaderStartsFromDiskAndOverHTTP(t *testing.T) {
	for _, address := range []string{browser.FileURL(browser.Sandbox(t)), serve(t, browser.Sandbox(t), "sandbox allow-scripts")} {
		page := browser.Open(t, browser.Options{URL: address})
		if page.Text("css=#app") == "" || page.Count("css=#loading, [data-notice]") != 0 {
			t.Errorf("%s shows: %s", address, page.Text("css=body"))
		}
	}
}

func TestLoaderSaysWhyItCannotStart(t *testing.T) {
	whole, err := os.ReadFile(browser.Sandbox(t))
	if err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct {
		options browser.Options
		words   string
	}{
		"no WebAssembly":     {browser.Options{Prepare: "delete globalThis.WebAssembly"}, "needs WebAssembly"},
		"in Russian":         {browser.Options{Prepare: "delete globalThis.WebAssembly", Language: "de,ru-RU"}, "нужен WebAssembly"},
		"a policy":           {browser.Options{URL: serve(t, browser.Sandbox(t), "script-src 'unsafe-inline'")}, "WebAssembly is blocked"},
		"a download cut off": {browser.Options{URL: writePage(t, whole[:len(whole)/2])}, "cut off"},
	} {
		t.Run(name, func(t *testing.T) {
			c.options.Starting = true
			page := browser.Open(t, c.options)
			page.WaitForText(c.words)
			if page.Text("css=#app") == "" {
				t.Error("the pre-rendered picture is missing")
			}
			expectJS(t, page, `kafkaSandbox.run("").then(() => false, (error) => error.message.includes("Kafka Sandbox"))`)
			page.TakeFaults()
		})
	}
}

func TestLoaderPutsThePictureBeforeTheProgram(t *testing.T) {
	html, err := os.ReadFile(browser.Sandbox(t))
	if err != nil {
		t.Fatal(err)
	}
	style, picture, program := bytes.Index(html, []byte("<style>")), bytes.Index(html, []byte(`<div id="app"><`)), bytes.Index(html, []byte("<script"))
	if style < 0 || picture < style || program < picture {
		t.Errorf("styles stand at %d, the picture at %d and the first script at %d", style, picture, program)
	}
}

func TestLoaderPolicyRefusesOtherScriptsAndRequests(t *testing.T) {
	address := serve(t, testPage.Path(t), "")
	page := browser.Open(t, browser.Options{URL: address})
	page.Exec(`document.body.append(Object.assign(document.createElement("script"), {text: "globalThis.ran = true"}))`)
	expectJS(t, page, `globalThis.ran === undefined`)
	expectJS(t, page, `fetch(location.href).then(() => false, () => true)`)
	if faults := page.TakeFaults(); !strings.Contains(faults, "Content Security Policy") {
		t.Errorf("the harness saw: %s", faults)
	}
}

func TestHarnessNoticesRequests(t *testing.T) {
	address := serve(t, testPage.Path(t), "")
	page := browser.Open(t, browser.Options{URL: writePage(t, []byte(`<img src="`+address+`">`)), Starting: true})
	if faults := page.TakeFaults(); !strings.Contains(faults, "request: "+address) {
		t.Errorf("the harness saw: %s", faults)
	}
}

func TestScriptsRunWithoutAnimationFrames(t *testing.T) {
	page := openTestPage(t, browser.Options{Prepare: "globalThis.requestAnimationFrame = () => 0"})
	if page.Run("rows z"); page.Count("row-z") != 1 || page.Run("frames") != "0" {
		t.Errorf("after %s frames the page shows: %s", page.Run("frames"), page.Text("css=#app"))
	}
}

func TestTheLoopRestsOutOfSight(t *testing.T) {
	sandbox := testPage.Path(t)
	course := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/sandbox" {
			http.ServeFile(w, r, sandbox)
			return
		}
		fmt.Fprint(w, `<!DOCTYPE html><link rel="icon" href="data:,"><div style="height: 5000px"></div><iframe src="sandbox"></iframe>`)
	}))
	defer course.Close()
	page := browser.Open(t, browser.Options{URL: course.URL, Starting: true})
	const framesWhileWePlay = `(async () => {
		const count = async () => (await frames[0].kafkaSandbox.run("frames")).output;
		const play = async () => { for (let i = 0; i < 10; i++) await new Promise(requestAnimationFrame); };
		await play();
		const before = await count();
		await play();
		return await count() - before;
	})()`
	expectJS(t, page, framesWhileWePlay+`.then((count) => count === 0)`)
	page.Exec(`scrollTo(0, 5000)`)
	expectJS(t, page, framesWhileWePlay+`.then((count) => count > 0)`)
	page.Exec(`scrollTo(0, 0)`)
	expectJS(t, page, framesWhileWePlay+`.then((count) => count === 0)`)
}
