package engine

import "iter"

// A coroutine runs one job after another, on the thread of whoever resumes it.
type coroutine struct {
	job   func()
	next  func() (finished, ok bool)
	stop  func()
	yield func(finished bool) bool
}

// spareCoroutines wait for their next job. Growing a new one's stack would take a third of an event's time.
var spareCoroutines = make(chan *coroutine, 4)

// newCoroutine returns one that starts the job when it is resumed.
func newCoroutine(job func()) (c *coroutine) {
	select {
	case c = <-spareCoroutines:
	default:
		c = new(coroutine)
		c.next, c.stop = iter.Pull(func(yield func(bool) bool) {
			c.yield = yield
			for goOn := true; goOn; goOn = yield(true) {
				c.job()
			}
		})
	}
	c.job = job
	return c
}

// resume runs the job until it pauses or ends. After its end, c belongs to others.
func (c *coroutine) resume() {
	if finished, _ := c.next(); !finished {
		return
	}
	c.job = nil
	select {
	case spareCoroutines <- c:
	default:
		c.stop()
	}
}

// pause is for the job to call.
func (c *coroutine) pause() { c.yield(false) }
