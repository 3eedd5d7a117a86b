package mortality

import "icdesk/classifier/oncology"

// Reading gives a coder that has read nothing yet a reader of tumours, such as one that knows a user's terms.
func (c *Coder) Reading(tumours *oncology.Reader) *Coder {
	c.tumours = tumours
	return c
}
