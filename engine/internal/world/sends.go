package world

import (
	"kafkasandbox/engine/internal/datafile"
	"kafkasandbox/engine/internal/producer"
)

// KeptSends is how many of a producer's orders are remembered for an export.
const KeptSends = 1000

// Send is what one `producer send` asked for. It names its file rather than keep the rows in memory.
type Send struct {
	Topic   string
	Order   producer.Order
	File    string
	Reading datafile.Options
}

// Remember notes an order that the client's producer has taken.
func (c *Client) Remember(send Send) {
	if c.Ordered++; len(c.Sends) < KeptSends {
		send.Topic, send.Order.Rows = c.Producer().Options.Topic, nil
		c.Sends = append(c.Sends, send)
	}
}
