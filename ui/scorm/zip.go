package scorm

import (
	"archive/zip"
	"bytes"
	"fmt"
	"hash/crc32"
	"html"
	"strings"
	"unicode"
)

const manifestFormat = `<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="kafka-sandbox-%08[1]x" version="1"
  xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2" xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
  <metadata><schema>ADL SCORM</schema><schemaversion>1.2</schemaversion></metadata>
  <organizations default="course">
    <organization identifier="course">
      <title>%[2]s</title>
      <item identifier="lessons" identifierref="page"><title>%[2]s</title>%[3]s</item>
    </organization>
  </organizations>
  <resources>
    <resource identifier="page" type="webcontent" adlcp:scormtype="sco" href="index.html"><file href="index.html"/></resource>
  </resources>
</manifest>
`

// Zip packs a page as one SCO. A passMark of 0 is none.
func Zip(title string, passMark int, page []byte) ([]byte, error) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	names := []string{"imsmanifest.xml", "index.html"}
	for i, content := range [][]byte{manifest(title, passMark), page} {
		// The page is compressed already. Sizes go before the data, where a reader that streams needs them.
		const version, firstOfJanuary1980 = 20, 1<<5 | 1
		size := uint64(len(content))
		file, err := archive.CreateRaw(&zip.FileHeader{
			Name: names[i], CRC32: crc32.ChecksumIEEE(content), CompressedSize64: size, UncompressedSize64: size,
			ReaderVersion: version, ModifiedDate: firstOfJanuary1980, //nolint:staticcheck // CreateRaw does not read Modified.
		})
		if err == nil {
			_, err = file.Write(content)
		}
		if err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return packed.Bytes(), err
}

func manifest(title string, passMark int) []byte {
	mastery := ""
	if passMark > 0 {
		mastery = fmt.Sprintf("<adlcp:masteryscore>%d</adlcp:masteryscore>", passMark)
	}
	title = strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) {
			return ' '
		}
		return r
	}, title)
	return fmt.Appendf(nil, manifestFormat, crc32.ChecksumIEEE([]byte(title)), html.EscapeString(title), mastery)
}
