-- Every result that is described cell by cell, as the file wrote it. To read another long format, add its model here.
select * from staging.plain_results
union all by name
select * from staging.wqp
union all by name
select * from staging.england_ea
union all by name
select * from staging.canada_eccc
union all by name
select * from staging.monitoring_qualified
