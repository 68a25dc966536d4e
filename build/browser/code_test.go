package browser_test

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"kafkasandbox/build/browser"
)

func TestAHandlerIsTypedRunAndExported(t *testing.T) {
	p := browser.Open(t, browser.Options{})
	p.Run(`cluster --brokers 1
		kafka-topics --create --topic scans
		consumer start clerk --topic scans --group accounting --config auto.offset.reset=earliest
		producer start scanner --topic scans`)
	choose(p, "clerk", "code.open")
	p.Type("code-editor", "def handle(record, state):")
	p.Press(kb.Enter + "while record.value == 'stuck':" + kb.Enter + "pass" + kb.Enter + "state['last'] = record.value" + kb.Tab)
	p.Press(kb.Tab, chromedp.ModifierShift)
	const typed = "def handle(record, state):\n    while record.value == 'stuck':\n        pass\n    state['last'] = record.value"
	p.WaitFor(`probe.find("code-editor").value === ` + browser.Quote(typed))
	p.Press(kb.Escape + kb.Tab)
	p.WaitFor(`document.activeElement === probe.find("code.run")`)
	p.Press(kb.Enter)
	p.WaitForTextIn("consumer:clerk", "accounting.py")

	p.Run("producer send scanner --value fine; producer send scanner --value stuck; wait consumer clerk state is crashed")
	p.WaitForTextIn("code", "a loop that never ends")
	p.WaitForTextIn("state:accounting", "fine")

	p.Click("sheet.close")
	p.Click("page.menu")
	p.Click("export.open")
	packed := p.Download("kafka-setup.zip", func() { p.Click("export.download") })
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		t.Fatal(err)
	}
	if code, err := fs.ReadFile(archive, "kafka-setup/handlers/accounting.py"); string(code) != typed+"\n" {
		t.Errorf("the exported handler is %q (%v)", code, err)
	}
}

// A browser's stack is far smaller than a native one, and overflowing it would end the program.
func TestTheDeepestCodeFitsInABrowser(t *testing.T) {
	p := browser.Open(t, browser.Options{})
	for _, script := range []string{
		`printf 'def f(x):\n    return sorted([1, 2], key=f)\n' > a.py; ! code run a.py 'f(1)'`,
		`echo 'x = ` + strings.Repeat("not ", 5000) + `1' > a.py; ! code run a.py`,
		`echo 'x = ` + strings.Repeat("lambda: ", 5000) + `1' > a.py; ! code run a.py`,
		`echo 'x = ` + strings.Repeat("1 if 1 else ", 5000) + `1' > a.py; ! code run a.py`,
		`echo 'x = 1` + strings.Repeat("+1", 30000) + `' > a.py; ! code run a.py`,
		`echo 'x = ` + strings.Repeat("-", 30000) + `1' > a.py; ! code run a.py`,
	} {
		p.Run(script)
	}
}
