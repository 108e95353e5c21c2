from django import template

from classroom.school.log import sentence_of

register = template.Library()
register.filter("sentence", sentence_of)
