package main

import (
	"github.com/spf13/cobra"

	"icdesk/internal/exchange"
)

// readFlags adds the flags that settle an ambiguous file. Error messages name them.
func readFlags(cmd *cobra.Command, o *exchange.Options) {
	flags := cmd.Flags()
	flags.StringVar(&o.Encoding, string(exchange.EncodingOption), "", "the file's code page, such as windows-1251")
	choiceFlag(cmd, &o.DateOrder, string(exchange.DateOrderOption),
		[]exchange.DateOrder{exchange.DayFirst, exchange.MonthFirst}, "how to read 03/04/2026")
	flags.StringVar(&o.Columns.ID, string(exchange.IDColumnOption), "", "the header of the report id")
	flags.StringArrayVar(&o.Columns.Text, string(exchange.TextColumnOption), nil, "a header of the text (repeatable)")
	flags.StringArrayVar(&o.Columns.Codes, string(exchange.CodeColumnOption), nil, "a header of the codes (repeatable)")
	flags.StringVar(&o.Columns.Date, string(exchange.DateColumnOption), "", "the header of the date")
	flags.StringVar(&o.Columns.Patient, string(exchange.PatientColumnOption), "", "the header of the patient id")
	flags.StringArrayVar(&o.Columns.Ignored, "ignore-column", nil, "a header to leave unread (repeatable)")
}
