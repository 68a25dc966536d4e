//go:build js

package host

import (
	"strconv"

	"kafkasandbox/ui"
	"kafkasandbox/wasm/jsvalue"
)

// Storage implements [ui.Keeping].
func (*Browser) Storage(span ui.Span) ui.Storage {
	switch span {
	case ui.LastingSpan:
		return lastingStorage
	case ui.TabSpan:
		return webStorage("sessionStorage")
	default:
		return pageStorage{jsvalue.Window.Get("kafkaSandboxKept")}
	}
}

// FramePath implements [ui.Keeping]. A window may list its parent's frames even across origins.
func (*Browser) FramePath() (path string) {
	for child := jsvalue.Window; !child.Get("parent").Is(child); child = child.Get("parent") {
		for index, sibling := range child.Get("parent").Items() {
			if sibling.Is(child) {
				path = strconv.Itoa(index) + "/" + path
			}
		}
	}
	return path
}

// webStorage names one of the window's storages. Where it is blocked, even reading that name throws.
type webStorage string

const lastingStorage webStorage = "localStorage"

func (s webStorage) call(method string, args ...any) (jsvalue.Value, error) {
	storage, err := jsvalue.Window.TryGet(string(s))
	if err != nil {
		return jsvalue.Value{}, err
	}
	return storage.TryCall(method, args...)
}

func (s webStorage) Load(key string) string {
	value, _ := s.call("getItem", key) // Blocked storage holds nothing.
	return value.String()
}

func (s webStorage) Store(key, value string) (err error) {
	if value == "" {
		_, err = s.call("removeItem", key)
	} else {
		_, err = s.call("setItem", key, value)
	}
	return err
}

func (s webStorage) Keys() []string {
	storage, err := jsvalue.Window.TryGet(string(s))
	if err != nil || storage.Missing() {
		return nil
	}
	return stringsOf(jsvalue.Window.Get("Object").Call("keys", storage))
}

// pageStorage is a Map that the loader keeps from one run of the program to the next.
type pageStorage struct{ kept jsvalue.Value }

func (s pageStorage) Load(key string) string { return s.kept.Call("get", key).String() }

func (s pageStorage) Store(key, value string) (err error) {
	if value == "" {
		_, err = s.kept.TryCall("delete", key)
	} else {
		_, err = s.kept.TryCall("set", key, value)
	}
	return err
}

func (s pageStorage) Keys() []string {
	return stringsOf(jsvalue.Window.Get("Array").Call("from", s.kept.Call("keys")))
}

func stringsOf(array jsvalue.Value) (texts []string) {
	for _, item := range array.Items() {
		texts = append(texts, item.String())
	}
	return texts
}
