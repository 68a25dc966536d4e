// Package hosts tests the sandbox inside other people's software: MkDocs, reveal.js, a SCORM runtime, Firefox and
// axe-core. Its tests need the build tag hosts and the tools that make test-hosts installs.
package hosts
