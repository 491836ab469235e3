package sim

import (
	"iter"
	"slices"
	"time"
)

// A scheduler runs coroutines, one at a time and in a fixed order, on a clock
// that moves only when it is told to.
type scheduler struct {
	now     time.Time
	fibers  []*fiber
	current *fiber
}

type fiber struct {
	resume func() (struct{}, bool)
	stop   func()
	yield  func(struct{}) bool
	// ready is nil when the fiber can run at once.
	ready  func() bool
	wakeAt time.Time
}

// stopped unwinds a fiber when the scheduler closes.
type stopped struct{}

func (s *scheduler) spawn(work func()) {
	f := new(fiber)
	f.resume, f.stop = iter.Pull(func(yield func(struct{}) bool) {
		defer func() {
			if r := recover(); r != nil && r != (stopped{}) {
				panic(r)
			}
		}()
		f.yield = yield
		work()
	})
	s.fibers = append(s.fibers, f)
}

// until suspends the current fiber until ready returns true. ready is not called again after that, so it may consume what it waits for.
func (s *scheduler) until(ready func() bool) {
	f := s.current
	f.ready = ready
	if !f.yield(struct{}{}) {
		panic(stopped{})
	}
}

// sleep suspends the current fiber for a while, unless it is no longer wanted.
func (s *scheduler) sleep(d time.Duration, unwanted func() bool) {
	f := s.current
	f.wakeAt = s.now.Add(d)
	s.until(func() bool { return !s.now.Before(f.wakeAt) || unwanted() })
	f.wakeAt = time.Time{}
}

// together runs jobs side by side and returns when all are done.
func (s *scheduler) together(n int, job func(i int)) {
	left := n
	for i := range n {
		s.spawn(func() { job(i); left-- })
	}
	s.until(func() bool { return left == 0 })
}

// run returns once every fiber waits.
func (s *scheduler) run() {
	for {
		i := slices.IndexFunc(s.fibers, func(f *fiber) bool { return f.ready == nil || f.ready() })
		if i < 0 {
			return
		}
		// It goes to the back, so that none can starve the others.
		f := s.fibers[i]
		s.fibers, s.current = slices.Delete(s.fibers, i, i+1), f
		if _, alive := f.resume(); alive {
			s.fibers = append(s.fibers, f)
		}
	}
}

// advance moves the clock on, stopping at each sleeper's time.
func (s *scheduler) advance(d time.Duration) {
	for end := s.now.Add(d); s.now.Before(end); s.run() {
		s.now = end
		for _, f := range s.fibers {
			if !f.wakeAt.IsZero() && f.wakeAt.Before(s.now) {
				s.now = f.wakeAt
			}
		}
	}
}

func (s *scheduler) close() {
	for _, f := range s.fibers {
		f.stop()
	}
	s.fibers = nil
}
