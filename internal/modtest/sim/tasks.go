package sim

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/modctl/modctl/internal/modtest/session"
	"github.com/modctl/modctl/interp/lang"
)

// useTasks plays the tools for Claude's list of tasks.
func (c *client) useTasks(call session.Call) fields {
	id := lang.Format(call.Input["taskId"])
	at := slices.IndexFunc(c.tasks, func(task fields) bool { return task["id"] == id })
	announce := func(event string, task fields) outcome {
		return c.classic(event, fields{"task_id": task["id"], "task_subject": task["subject"], "task_description": task["description"]})
	}
	switch {
	case call.Tool == "TaskCreate":
		task := fields{"id": strconv.Itoa(len(c.tasks) + 1), "subject": call.Input["subject"], "description": call.Input["description"]}
		if o := announce("TaskCreated", task); o.denied() {
			return failed(o.Reason)
		}
		c.tasks = append(c.tasks, merged(task, fields{"status": "pending", "blocks": []any{}, "blockedBy": []any{}}))
		return fields{"text": fmt.Sprintf("Task #%s created successfully: %s", task["id"], task["subject"]), "result": fields{"task": task}}
	case call.Tool == "TaskList":
		var lines []string
		for _, task := range c.tasks {
			lines = append(lines, fmt.Sprintf("#%s [%s] %s", task["id"], task["status"], task["subject"]))
		}
		return fields{"text": strings.Join(lines, "\n"), "result": fields{"tasks": append([]fields{}, c.tasks...)}}
	case at < 0:
		return fields{"text": "Task not found", "result": fields{"success": false, "task": nil, "taskId": id}}
	case call.Tool == "TaskGet":
		return fields{"text": fmt.Sprintf("Task #%s: %s\nStatus: %s", id, c.tasks[at]["subject"], c.tasks[at]["status"]), "result": fields{"task": c.tasks[at]}}
	}
	changes := maps.Clone(call.Input)
	delete(changes, "taskId")
	names := slices.Sorted(maps.Keys(changes))
	record := fields{"success": true, "taskId": id, "updatedFields": names}
	if changes["status"] == "completed" {
		if o := announce("TaskCompleted", c.tasks[at]); o.denied() {
			return fields{"text": o.Reason, "result": fields{"success": false, "taskId": id, "updatedFields": []any{}, "error": o.Reason}}
		}
	}
	if changes["status"] != nil {
		record["statusChange"] = fields{"from": c.tasks[at]["status"], "to": changes["status"]}
	}
	c.tasks[at] = merged(c.tasks[at], changes)
	return fields{"text": "Updated task #" + id + " " + strings.Join(names, ", "), "result": record}
}
