//go:build js

// Command wasm is the sandbox in a browser: package ui on a screen, with the browser as its host.
package main

import (
	"kafkasandbox/ui"
	"kafkasandbox/wasm/host"
	"kafkasandbox/wasm/screen"
)

func main() {
	var page screen.Screen
	page.Run(ui.NewApp(host.New(page.Update)))
}
