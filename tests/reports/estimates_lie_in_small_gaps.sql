-- An estimate must stand in a month of a small gap, never beside a measured value.
select estimates.*
from reports.gap_estimates as estimates
anti join trusted.gaps
    on gaps.location_id = estimates.location_id
    and gaps.parameter_id = estimates.parameter_id
    and estimates.month_date between gaps.from_date and gaps.to_date
    and gaps.is_small
