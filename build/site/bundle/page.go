package bundle

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"text/template"

	"github.com/vugu/vugu"
	"github.com/vugu/vugu/staticrender"

	"kafkasandbox/ui"
)

// Options vary a page. The zero value is the sandbox as it is released.
type Options struct {
	// Fast compresses lightly, for a page that is built often and never published.
	Fast bool
	// Program is the import path of a main package to run in place of the sandbox, with no first screen.
	Program string
}

// parts fill static/index.html.
type parts struct {
	Policy, Style, Screen, Script string
	Notices, Licences             string
	Payload                       []string
}

// Page builds the page. Styles and first screen come first and the program last, so that a slow line shows
// the picture at once.
func Page(options Options) ([]byte, error) {
	root, err := Root()
	if err != nil {
		return nil, err
	}
	static := filepath.Join(root, "static")
	var page parts
	if options.Program == "" {
		options.Program = "kafkasandbox/wasm"
		if page.Screen, err = firstScreen(); err != nil {
			return nil, err
		}
	}
	if page.Payload, err = payload(options); err != nil {
		return nil, err
	}
	if page.Style, page.Script, err = styleAndScript(static); err != nil {
		return nil, err
	}
	if page.Notices, err = notices(os.DirFS(static)); err != nil {
		return nil, err
	}
	if page.Licences, err = licences(); err != nil {
		return nil, err
	}
	page.Policy = policy(page.Style, page.Script)

	shell, err := template.ParseFiles(filepath.Join(static, "index.html"))
	if err != nil {
		return nil, err
	}
	// A byte-order mark overrules a server that announces another encoding, which would garble the payload.
	html := bytes.NewBufferString("\uFEFF")
	err = shell.Execute(html, page)
	return html.Bytes(), err
}

func firstScreen() (string, error) {
	app := ui.NewApp(ui.NewHeadless())
	app.Frame(0, 0)
	var builder vugu.BuildEnv
	var html strings.Builder
	err := staticrender.New(&html).Render(builder.RunBuild(app.Root()))
	return html.String(), err
}

func styleAndScript(static string) (style, script string, err error) {
	sheets, err := filepath.Glob(filepath.Join(static, "styles", "*.css"))
	if err != nil {
		return "", "", err
	}
	if style, err = concatenate(nil, append(sheets, filepath.Join(static, "loader.css"))...); err != nil {
		return "", "", err
	}
	runtime, err := goRuntime()
	if err != nil {
		return "", "", err
	}
	script, err = concatenate(runtime, filepath.Join(static, "loader.js"))
	return style, script, err
}

func concatenate(text []byte, paths ...string) (string, error) {
	for _, path := range paths {
		content, err := os.ReadFile(path)
		if err != nil {
			return "", err
		}
		text = append(text, content...)
	}
	// A browser hashes what it parsed, and it parses CRLF, as a Windows checkout has it, into LF.
	return strings.ReplaceAll(string(text), "\r\n", "\n"), nil
}

// policy allows the page's own script and styles and no request at all. Style attributes place the picture's
// parts; with nothing to load from, they can leak nothing. The one frame is the preview of an embed.
func policy(style, script string) string {
	return fmt.Sprintf("default-src 'none'; script-src %s 'wasm-unsafe-eval'; style-src %s; "+
		"style-src-attr 'unsafe-inline'; img-src data:; frame-src blob:; base-uri 'none'; form-action 'none'", hashSource(script), hashSource(style))
}

func hashSource(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
