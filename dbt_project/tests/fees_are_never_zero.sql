select * from ({{ new_rows('fees') }}) as fees
where coalesce(amount_chf, 0) = 0 or amount_chf < 0 and corrects_list_id is null
