"""The coach at the blackjack table: aids, advice and feedback."""
