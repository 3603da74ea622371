// Ends the running transactions that are marked with $job. Returns their ids.
SHOW TRANSACTIONS YIELD transactionId AS id, metaData WHERE metaData.wordweft = $job
TERMINATE TRANSACTIONS id YIELD transactionId
RETURN transactionId
