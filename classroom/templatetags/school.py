from django import template

from classroom.models import SignInProvider
from classroom.school.log import sentence_of

register = template.Library()
register.filter("sentence", sentence_of)
register.simple_tag(SignInProvider.kind_in_use, name="sign_in_kind")
