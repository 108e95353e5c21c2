"""A whole school's list, as a spreadsheet and as a OneRoster export."""

from tests.support.lists import zipped

SPREADSHEET = """Student id,First name,Last name,Grade,Class,Teacher,Teacher email,Birthday
1001,Ada,Byron,4,Room 12,Maria Rivera,mrivera@school.example,2016-12-10
1002,Ben,Okafor,4,Room 12,Maria Rivera,mrivera@school.example,2016-03-02
1003,Zoë,Hart,5,Room 9,Tom Chen,tchen@school.example,2015-07-21
1001,Ada,Byron,4,Math Club,Tom Chen,tchen@school.example,2016-12-10
"""

ONEROSTER = {
    "users.csv": """sourcedId,status,enabledUser,role,username,givenName,familyName,email,grades
t-1,,true,teacher,mrivera,Maria,Rivera,maria@school.example,
t-2,,true,teacher,tchen,Tom,Chen,tom@school.example,
t-3,tobedeleted,true,teacher,gone,Gil,Gone,,
g-1,,true,guardian,mum,Anne,Byron,anne@home.example,
s-1001,,true,student,ab,Ada,Byron,ada@school.example,04
s-1002,,true,student,bo,Ben,Okafor,ben@school.example,04
s-1003,,true,student,zh,Zoë,Hart,zoe@school.example,05
s-1004,tobedeleted,true,student,ll,Leo,Left,leo@school.example,04
""",
    "classes.csv": """sourcedId,status,title,grades,subjects
c-1,,Room 12,04,
c-2,,Math Club,,Mathematics
c-3,,Studio,04,Art
c-4,tobedeleted,Last year,03,
""",
    "enrollments.csv": """sourcedId,status,classSourcedId,userSourcedId,role,primary,endDate
e-1,,c-1,t-2,teacher,false,
e-2,,c-1,t-1,teacher,true,
e-3,,c-1,s-1001,student,,
e-4,,c-1,s-1002,student,,
e-5,,c-1,s-1004,student,,
e-6,,c-2,t-3,teacher,true,
e-7,,c-2,t-2,teacher,false,
e-8,,c-2,s-1003,student,,
e-9,,c-2,s-1001,student,,
e-10,,c-2,s-1002,student,,2020-06-30
e-11,,c-3,t-1,teacher,true,
e-12,,c-3,s-1002,student,,
e-13,,c-4,s-1001,student,,
e-14,,c-1,g-1,guardian,,
""",
}


def oneroster_zip(**replaced):
    return zipped(ONEROSTER | {f"{name}.csv": text for name, text in replaced.items()})
