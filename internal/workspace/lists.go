package workspace

import (
	"icdesk/classifier"
	"icdesk/store"
)

const listsDocument store.Document[classifier.Lists] = "lists"
