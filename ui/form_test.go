package ui

import "testing"

func TestASettingThatIsOnOrOffIsPickedFromAList(t *testing.T) {
	s := openScreen(t, shop)
	s.click("client.menu:shop", "producer.settings:shop")
	s.expect("field:enable.idempotence", "default: true true false")
}
