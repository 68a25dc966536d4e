package browser

import (
	"context"

	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// frame is where a Page that stands for an <iframe> runs its scripts.
type frame struct {
	parent *Page
	// element is JavaScript that gives the <iframe> in parent.
	element string
	world   runtime.ExecutionContextID
}

// Frame waits until the sandbox runs in the <iframe> that a JavaScript expression gives, and returns it as a page.
// Scripts there see its document but not its variables, so Run does not work. Its faults are those of its tab.
func (p *Page) Frame(element string) *Page {
	p.t.Helper()
	const running = `Boolean(document.querySelector("#app > *") && !document.getElementById("loading"))`
	p.WaitFor(element)
	inner := &Page{t: p.t, ctx: p.ctx, frame: &frame{parent: p, element: element}}
	p.waitUntil("the sandbox in "+element, func() bool {
		object := Eval[*runtime.RemoteObject](p, element)
		node := Call(p, dom.DescribeNode, dom.DescribeNodeParams{ObjectID: object.ObjectID}).Node
		// Both calls fail while the frame is between documents.
		return Do(p, func(ctx context.Context, target *chromedp.Target) (bool, error) {
			world, _ := chromedp.Call(ctx, page.CreateIsolatedWorld, page.CreateIsolatedWorldParams{FrameID: node.FrameID, WorldName: "probe"})
			inner.frame.world = world.ExecutionContextID
			started, _ := chromedp.Evaluate[bool](running, inner.inFrame)(ctx, target)
			return started && inner.frame.world != 0, nil
		})
	})
	inner.Exec(probe)
	return inner
}

func (p *Page) inFrame(params *runtime.EvaluateParams) {
	if p.frame != nil {
		params.ContextID = p.frame.world
	}
}

// inTab turns a point of a frame, which may be scaled, into one of its tab.
func (p *Page) inTab(point Point) Point {
	if p.frame == nil {
		return point
	}
	box := Eval[[3]float64](p.frame.parent, `((frame, box = frame.getBoundingClientRect(), scale = box.width / frame.offsetWidth) =>
		[box.x + frame.clientLeft * scale, box.y + frame.clientTop * scale, scale])(`+p.frame.element+`)`)
	return p.frame.parent.inTab(Point{box[0] + point.X*box[2], box[1] + point.Y*box[2]})
}
