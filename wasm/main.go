//go:build js

// Command wasm is the sandbox in a browser: package ui on a screen, with the browser as its host.
package main

import (
	"runtime"

	"kafkasandbox/ui"
	"kafkasandbox/wasm/host"
	"kafkasandbox/wasm/screen"
)

// ballastBytes are allocated and never touched. Go collects garbage whenever the heap has doubled, which for a
// small world would be every few renders.
const ballastBytes = 16 << 20

func main() {
	ballast := make([]byte, ballastBytes)
	defer runtime.KeepAlive(ballast)

	var page screen.Screen
	page.Run(ui.NewApp(host.New(page.Update)))
}
