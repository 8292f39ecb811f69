-- Rejects what staging could not read, such as a bad date or an unknown unit, and sets aside what is not a
-- water sample.
select results.result_id, results.reason, reasons.explanation
from cleaned.all_results as results
left join seeds.reject_reasons as reasons using (reason)
where results.reason is not null and results.review_decision is distinct from 'correct'
