package ui

import (
	"net/netip"
	"net/url"
	"strings"

	"github.com/vugu/vugu"

	"kafkasandbox/engine/text"
)

const (
	publicAddressKey = "kafka-sandbox.public-address"
	shareLinkID      = "share-link"
	publicAddressID  = "public-address"
)

// ShareLink offers something as a link where one would work, and always as a file.
type ShareLink struct {
	*App
	// Opens is zero for what is too long for a link.
	Opens    parameter
	FileName string
	File     func() string
	// More are further ways to share it.
	More   []Action
	typed  string
	copied bool
}

func (a *App) shareLink(opens parameter, fileName, fileText string) vugu.Builder {
	return a.newShareLink(opens, fileName, func() string { return fileText })
}

func (a *App) newShareLink(opens parameter, fileName string, file func() string) *ShareLink {
	return &ShareLink{App: a, Opens: opens, FileName: fileName, File: file, typed: a.publicAddress()}
}

func (a *App) shareAction() Action { return a.action("share.open", "", "", a.openShare) }

func (a *App) openShare() {
	opens, _ := a.saveParameter()
	body := a.newShareLink(opens, saveFile, a.saveText)
	body.More = []Action{a.action("embed.open", "", "", a.openEmbed)}
	a.openSheet(text.M("share.title"), body)
}

// publicAddress is where other people can open this page, or "" if it is not known.
func (a *App) publicAddress() string {
	if own := reachable(a.host.Address()); own != "" {
		return own
	}
	if a.setPublicAddress == nil {
		stored, _ := a.host.Load(publicAddressKey)
		a.setPublicAddress = &stored
	}
	return reachable(*a.setPublicAddress)
}

// reachable is an address without its fragment, or "" if it leads nowhere on another machine.
func reachable(address string) string {
	address, _, _ = strings.Cut(strings.TrimSpace(address), "#")
	parsed, err := url.Parse(address)
	if err != nil || parsed.Scheme != "http" && parsed.Scheme != "https" {
		return ""
	}
	host := "." + strings.ToLower(strings.TrimSuffix(parsed.Hostname(), "."))
	ip, _ := netip.ParseAddr(parsed.Hostname()) // A name gives the zero address, which is neither.
	return when(host != "." && !strings.HasSuffix(host, ".localhost") && !ip.IsLoopback() && !ip.IsUnspecified(), address)
}

func (c *ShareLink) link() string {
	base := c.publicAddress()
	return when(base != "" && c.Opens.name != "", base+"#"+address{opens: c.Opens}.String())
}

func (c *ShareLink) asksAddress() bool {
	return c.Opens.name != "" && reachable(c.host.Address()) == ""
}

func (c *ShareLink) setAddressTo(typed string) {
	c.typed, c.setPublicAddress, c.copied = typed, &typed, false
	_ = c.host.Store(publicAddressKey, reachable(typed)) // Without storage it lasts until a reload.
}

func (c *ShareLink) addressHelp() string {
	if c.typed != "" && c.link() == "" {
		return c.t("share.address.wrong")
	}
	return c.t("share.address.hint")
}

func (c *ShareLink) explanation() string {
	switch {
	case c.Opens.name == "":
		return c.t("share.too-long")
	case c.link() == "":
		return c.t("share.local")
	default:
		return c.t("share.private")
	}
}

func (c *ShareLink) ways() vugu.Builder {
	link := c.link()
	copyLink := c.action("share.copy", "", "", func() { c.copyText(link, func() { c.copied = true }) }).as("primary")
	if c.copied {
		copyLink = copyLink.labelled(c.t("share.copied")).withIcon("tick")
	}
	file := c.action("share.file", "", "", func() { c.download(c.FileName, plainText, []byte(c.File())) })
	return c.buttons(append([]Action{copyLink.onlyIf(link != ""), file.as(when(link == "", "primary"))}, c.More...)...)
}
