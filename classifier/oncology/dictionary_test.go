package oncology_test

import (
	"icdesk/classifier/oncology"
	"icdesk/classifier/phrase"
)

func init() { oncology.NewDictionary = phrase.NewDictionary }
