// Package ui is the page: Vugu components, their view state and their words. It leaves Kafka to package
// engine and the browser to a [Host], so it builds and is tested natively.
package ui

import (
	"time"

	"github.com/vugu/vugu"
)

// App is the whole state of the page.
type App struct {
	host Host
	root Root
}

// Root is the outermost component.
type Root struct{ app *App }

// NewApp opens the page in host.
func NewApp(host Host) *App {
	app := &App{host: host}
	app.root.app = app
	return app
}

// Root gives the component tree.
func (a *App) Root() vugu.Builder { return &a.root }

// Frame moves on by elapsed real time, works for about budget at most, and reports whether the picture changed.
func (a *App) Frame(elapsed, budget time.Duration) (changed bool) { return false }

// AfterRender is called once the document shows the latest tree.
func (a *App) AfterRender() {}

// RunScript runs script at full speed on the world as it stands.
func (a *App) RunScript(script string) (ok bool, output string) {
	return false, "the engine is not connected\n"
}
