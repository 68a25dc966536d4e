package ui

import (
	"errors"
	"maps"
	"slices"
)

// Keeping is the part of a [Host] that keeps the learner's work.
type Keeping interface {
	// Storage gives the storage that lasts for a span.
	Storage(span Span) Storage
	// FramePath tells apart the frames of one page, such as "0/2". It is empty outside a frame.
	FramePath() string
}

// Span is how long a storage lasts.
type Span int

// The spans.
const (
	// PageSpan outlives the program but not the page, and is never blocked.
	PageSpan Span = iota
	// TabSpan survives a reload. The frames of a tab share it, and a duplicated tab starts with a copy.
	TabSpan
	// LastingSpan is shared by all tabs.
	LastingSpan
)

// Storage is text by key.
type Storage interface {
	// Load gives "" for a key that has nothing.
	Load(key string) string
	// Store forgets the key if value is empty. It fails where storage is blocked or full.
	Store(key, value string) error
	Keys() []string
}

// noStorage is a [Storage] that refuses everything.
type noStorage struct{}

func (noStorage) Load(string) string         { return "" }
func (noStorage) Store(string, string) error { return errors.ErrUnsupported }
func (noStorage) Keys() []string             { return nil }

// HeadlessKeeping is the [Keeping] of a [Headless].
type HeadlessKeeping struct {
	Storages [LastingSpan + 1]*HeadlessStorage
	Path     string
}

// HeadlessStorage is a [Storage] in memory, of Capacity bytes if that is not 0.
type HeadlessStorage struct {
	Values   map[string]string
	Capacity int
	// Written counts the bytes that were ever stored.
	Written int
}

// Storage implements [Keeping].
func (h *HeadlessKeeping) Storage(span Span) Storage {
	if h.Storages[span] == nil {
		h.Storages[span] = &HeadlessStorage{Values: map[string]string{}}
	}
	return h.Storages[span]
}

// FramePath implements [Keeping].
func (h *HeadlessKeeping) FramePath() string { return h.Path }

// Load implements [Storage].
func (s *HeadlessStorage) Load(key string) string { return s.Values[key] }

// Keys implements [Storage].
func (s *HeadlessStorage) Keys() []string { return slices.Collect(maps.Keys(s.Values)) }

// Store implements [Storage].
func (s *HeadlessStorage) Store(key, value string) error {
	if value == "" {
		delete(s.Values, key)
		return nil
	}
	size := len(value) - len(s.Values[key])
	for _, stored := range s.Values {
		size += len(stored)
	}
	if s.Capacity != 0 && size > s.Capacity {
		return errors.New("storage is full")
	}
	s.Values[key], s.Written = value, s.Written+len(value)
	return nil
}
